import fs from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { afterEach, vi } from 'vitest';

const probe = await fs.open(new URL(import.meta.url));
const fileHandle = Object.getPrototypeOf(probe);
await probe.close();

const { write, truncate } = fileHandle;
const { rename, rm } = fs;

let observer;

/**
 * Calls `before(step)` ahead of each step that changes the disk, and again in the middle of each write.
 * If it throws, the step fails. Without an argument, nothing is called any more.
 */
export function watchDisk(before?) {
  observer = before;
}

const watched = (name, step) =>
  async function (...args) {
    observer?.(name);
    return step.apply(this, args);
  };

// No test cuts the power, so syncs are reported and spared.
Object.assign(fileHandle, {
  write: watched('write', function (bytes, offset, length, position) {
    return write.call(this, bytes, offset, offset === 0 ? Math.ceil(length / 2) : length, position);
  }),
  truncate: watched('truncate', truncate),
  datasync: watched('datasync', () => undefined),
  sync: () => Promise.resolve(),
});
Object.assign(fs, { rename: watched('rename', rename), rm: watched('rm', rm) });

afterEach(() => {
  watchDisk();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

export const diskFull = () => Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });

export const holdTimers = () => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });

/** With `holdTimers`: lets the periodic write happen, and waits until `done` says that it has. */
export async function periodicWrite(done) {
  vi.runOnlyPendingTimers();
  do await setImmediate();
  while (!done());
}
