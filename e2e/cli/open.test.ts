import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pwb } from '../support/pwb.ts';

const folder = temporaryFolder({
  electron: '#!/bin/sh\nprintf "%s\\n" "${ELECTRON_RUN_AS_NODE-unset}" "$@"\n',
  'infra/main.tf': '',
});
const runtime = path.join(folder, 'electron');
fs.chmodSync(runtime, 0o755);

test('starts the runtime on the app, with absolute paths', async () => {
  const env = { PWB_ELECTRON: runtime, ELECTRON_RUN_AS_NODE: '1' };
  const { status, stdout } = await pwb(
    folder,
    ['open', 'infra', '--plugin-dir', '.', '--', '--disable-gpu'],
    { env },
  );
  expect(status).toBe(0);
  expect(stdout.trim().split('\n')).toEqual([
    'unset',
    path.resolve(projectRoot),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--plugin-dir=${folder}`,
    path.join(folder, 'infra'),
    '--disable-gpu',
  ]);
});

test.each([
  [['missing'], runtime, 'There is no file or folder'],
  [[], path.join(folder, 'absent'), 'Cannot start Electron'],
])('%j is refused', async (args, PWB_ELECTRON, message) => {
  expect(await pwb(folder, ['open', ...args], { env: { PWB_ELECTRON } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
