// What other systems do differently, as far as it can be run here.
import fs from 'node:fs';
import { tryLock } from 'fs-native-extensions';
import { expect, test } from 'vitest';
import { startPeer } from '../../electron/plugin/start.ts';
import { lockedRange } from '../../electron/state/file-lock.ts';
import { peekState } from '../../electron/state/store.ts';
import { remoteIdsIn, startApply, stateIn, thing } from '../state/state.testing.ts';
import { fixtureBinary, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { tofu } from '../support/tofu.ts';

test('a provider that listens on a port, as on Windows, is applied over mutual TLS', async () => {
  const { folder, env: usual } = fixtureWorkspace(thing('a'));
  const env = { ...usual, FIXTURE_NETWORK: 'tcp' };
  const { peer, handshake } = await startPeer({ path: fixtureBinary(), cwd: folder, env });
  await peer.kill();
  expect(handshake).toMatchObject({ network: 'tcp', certificate: expect.stringContaining('CERTIFICATE') });

  expect(await startApply({ folder, env }).ended).toMatchObject({ status: 0 });
  expect(remoteIdsIn(await peekState(stateIn(folder)))).toEqual(['a-1']);
});

test("the one byte that is locked on Windows lies within OpenTofu's lock", async () => {
  const folder = temporaryFolder({ 'main.tf': '', 'terraform.tfstate': '' });
  const fd = fs.openSync(stateIn(folder), 'r+');
  expect(tryLock(fd, ...lockedRange('win32'))).toBe(true);
  const { stderr } = await tofu(folder, ['plan']).finally(() => fs.closeSync(fd));
  expect(stderr).toContain('Error acquiring the state lock');
});
