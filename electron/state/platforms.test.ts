import fs from 'node:fs/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { pretendPlatform } from '../../e2e/support/platform.ts';
import { lockedRange } from './file-lock.ts';
import { readUnlessLocked } from './locked-file.ts';
import { renamePatiently } from './rename.ts';
import { creation, idOf, namesIn, put, STATE, statePath } from './samples.testing.ts';
import { openState, peekState } from './store.ts';

const failure = vi.hoisted(() => (code) => Object.assign(new Error(code), { code }));

// Real locks, with each system's refusals: macOS takes no range, and Windows says EBUSY.
vi.mock('fs-native-extensions', async (original) => {
  const { tryLock, unlock } = await original();
  const refuseRange = (offset, length) => {
    if (process.platform === 'darwin' && (offset || length)) throw failure('EINVAL');
  };
  return {
    tryLock(fd, offset, length, options) {
      refuseRange(offset, length);
      const isTaken = tryLock(fd, offset, length, options);
      if (!isTaken && process.platform === 'win32') throw failure('EBUSY');
      return isTaken;
    },
    unlock: (fd, offset, length) => (refuseRange(offset, length), unlock(fd, offset, length)),
  };
});

afterEach(() => vi.restoreAllMocks());

test.each(['darwin', 'win32'])('on %s a run excludes others, and can be watched', async (platform) => {
  pretendPlatform(platform);
  const state = statePath();
  const store = await openState(state, { operation: 'apply' });
  await store.commit([put('a')]);
  await store.announce(creation('b'));
  await expect(openState(state, { operation: 'apply' })).rejects.toThrow('The state is locked');
  const watched = await peekState(state);
  expect([namesIn(watched), watched.notices]).toEqual([['a'], []]);
  await store.commit([put('b')], idOf('b'));
  await store.close();
  const next = await openState(state, { operation: 'plan' });
  expect(namesIn(next)).toEqual(['a', 'b']);
  await next.close();
});

test('on Windows our lock covers no content, which it would keep others from reading', () => {
  expect(lockedRange('win32')[0]).toBeGreaterThan(2 ** 32);
});

test("a state that a CLI's lock keeps from being read names the holder", async () => {
  const state = statePath({ [STATE]: '', [`.${STATE}.lock.info`]: '{"Who":"u@desk"}' });
  vi.spyOn(fs, 'readFile').mockRejectedValueOnce(failure('EBUSY'));
  await expect(readUnlessLocked(state)).rejects.toThrow('held by u@desk');
});

test('a rename waits for a file that is in use, on Windows only', async () => {
  const state = statePath({ [STATE]: 'text' });
  const rename = vi.spyOn(fs, 'rename').mockRejectedValueOnce(failure('EPERM'));
  await expect(renamePatiently(state, `${state}.new`, 'linux')).rejects.toThrow('EPERM');
  rename.mockRejectedValueOnce(failure('EPERM')).mockRejectedValueOnce(failure('EBUSY'));
  await renamePatiently(state, `${state}.new`, 'win32');
  expect(await fs.readFile(`${state}.new`, 'utf8')).toBe('text');
  await expect(renamePatiently(state, `${state}.new`, 'win32')).rejects.toThrow('ENOENT');
  expect(rename).toHaveBeenCalledTimes(5);
});
