import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { capture } from '../../scripts/setup/commands.ts';
import { expect } from '../window/window.testing.ts';
import { PWB, testInstallationFrom } from './installed.testing.ts';
import { tarball } from './npm.testing.ts';
import { strangersEnv, test } from './running.testing.ts';

const installation = testInstallationFrom(tarball);

test('pwb open says so when Electron cannot be downloaded, or is not installed', async () => {
  const mirror = http.createServer((_, response) => response.writeHead(404).end());
  await once(mirror.listen(0, '127.0.0.1').unref(), 'listening');
  const ELECTRON_MIRROR = `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`;
  const open = () =>
    capture([...PWB, 'open'], { cwd: installation(), env: { ...strangersEnv(), ELECTRON_MIRROR } });
  expect(await open()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('could not be downloaded'),
  });
  mirror.close();

  fs.rmSync(path.join(installation(), 'node_modules', 'electron'), { recursive: true });
  expect(await open()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Install the "electron"'),
  });
});
