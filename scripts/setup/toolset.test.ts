import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { runQuietly } from './commands.ts';
import { install, isInstalled } from './toolset.ts';

vi.spyOn(console, 'error').mockImplementation(() => {});

function toolsetIn(cache) {
  const fill = vi.fn(async (folder) => {
    fs.mkdirSync(folder);
    await sleep(50);
  });
  return { title: 'a tool', folder: path.join(cache, 'tool'), fill };
}

test('installs once, however many ask at the same time or later', async () => {
  const toolset = toolsetIn(temporaryFolder());
  await Promise.all([install(toolset), install(toolset), install(toolset)]);
  await install(toolset);
  expect(toolset.fill).toHaveBeenCalledOnce();
});

test('a failed installation does not count, and the next starts afresh', async () => {
  const toolset = toolsetIn(temporaryFolder());
  toolset.fill.mockImplementationOnce(async (folder) => {
    fs.mkdirSync(path.join(folder, 'half'), { recursive: true });
    throw new Error('disk full');
  });
  await expect(install(toolset)).rejects.toThrow('disk full');
  expect(isInstalled(toolset)).toBe(false);
  await install(toolset);
  expect(fs.readdirSync(toolset.folder)).toEqual([]);
});

test('takes over the lock of a process that has ended', async () => {
  const pid = (await runQuietly([process.execPath, '--print', 'String(process.pid)'])).trim();
  const toolset = toolsetIn(temporaryFolder({ [`install.lock/${pid}`]: '' }));
  await install(toolset);
  expect(isInstalled(toolset)).toBe(true);
});
