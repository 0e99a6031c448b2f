import fs from 'node:fs';
import path from 'node:path';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { expect, onTestFinished, test } from 'vitest';
import { DiagnosticError } from '../../electron/common/values/diagnostics.ts';
import { startProvider } from '../../electron/plugin/start.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary } from '../support/lab.ts';
import { executableFile, runningProcesses, shellScript, socketParent } from './processes.testing.ts';

/** The message of a start that fails, which must leave neither a socket nor a watchdog behind. */
async function refusal(binary, options = {}) {
  const TMPDIR = socketParent();
  const start = startProvider({
    path: binary,
    cwd: temporaryFolder(),
    env: { ...labEnv(), TMPDIR },
    ...options,
  });
  const error = await start.then(
    (provider) => provider.close(),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(DiagnosticError);
  expect(error.message).toContain(binary);
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
  expect(runningProcesses({ mentioning: TMPDIR })).toEqual([]);
  return error.message;
}

function header(parts) {
  const bytes = Buffer.alloc(256);
  for (const [offset, hex] of Object.entries(parts)) bytes.write(hex, Number(offset), 'hex');
  return executableFile(bytes);
}

/** A script that announces a gRPC server of the test's own. */
async function pluginServing(getSchema) {
  const socket = path.join(socketParent(), 'socket');
  const server = new Server();
  onTestFinished(() => server.forceShutdown());
  if (getSchema)
    server.register(
      '/tfplugin5.Provider/GetSchema',
      getSchema,
      (bytes) => bytes,
      (bytes) => bytes,
      'unary',
    );
  await new Promise((resolve) =>
    server.bindAsync(`unix:${socket}`, ServerCredentials.createInsecure(), resolve),
  );
  return shellScript(`echo 'warming up' >&2; echo '1|5|unix|${socket}|grpc|'; sleep 60`);
}

test.each([
  ['a missing file', () => path.join(temporaryFolder(), 'absent'), /does not exist/],
  ['a folder', () => temporaryFolder(), /is a folder/],
  ['a file without the run bit', () => path.join(temporaryFolder({ p: '#!/bin/sh\n' }), 'p'), /chmod \+x/],
  [
    'a text file',
    () => executableFile('echo this must not run\n'),
    /Not a provider.*neither a program nor a script/,
  ],
  ['an empty file', () => executableFile(''), /Not a provider/],
  ['a zip archive', () => header({ 0: '504b0304' }), /zip archive/],
  ['a Windows binary', () => header({ 0: '4d5a', 60: '80', 128: '504500006486' }), /built for windows_amd64/],
  ['a FreeBSD binary', () => header({ 0: '7f454c4602010109', 18: 'b700' }), /built for freebsd_arm64/],
  [
    'a binary for another processor',
    () => header({ 0: '7f454c46020201', 18: '0016' }),
    /built for linux_s390x/,
  ],
  ['a script without its interpreter', () => executableFile('#!/no/such/shell\n'), /interpreter/],
  ['a silent program', () => shellScript('true'), /Not a provider.*exited with status 0/],
  [
    'a talkative program',
    () => shellScript('echo "Usage: other"; sleep 60'),
    /Not a provider.*Usage: other/s,
  ],
  ['a program that floods its output', () => shellScript('yes'), /Not a provider/],
  ['protocol 4', () => providerBinary('null', '1.0.0'), /speaks protocol 4/],
  [
    'a crash at the start',
    () => shellScript('printf "starting\\npanic: no luck\\n" >&2; exit 2'),
    /status 2.*panic: no luck.*starting/s,
  ],
  ['a plugin that is no provider', () => pluginServing(), /provisioner/],
  [
    'a schema that is no schema',
    () => pluginServing((_, reply) => reply({ code: 2, details: 'no schema today' })),
    /no schema today/,
  ],
])('%s is refused by name', async (_, make, message) => {
  expect(await refusal(await make())).toMatch(message);
});

test('a hang before the handshake shows the last output', async () => {
  const message = await refusal(shellScript('echo "waiting for a lock" >&2; sleep 60'), {
    handshakeTimeoutMs: 1000,
  });
  expect(message).toMatch(/no plugin handshake within 1 s.*waiting for a lock/s);
});

test('a hang at the schema call shows the last output', async () => {
  const message = await refusal(await pluginServing(() => undefined), { handshakeTimeoutMs: 1000 });
  expect(message).toMatch(/no schema within 1 s.*warming up/s);
});

test('a start can be cancelled', async () => {
  expect(await refusal(shellScript('sleep 60'), { signal: AbortSignal.timeout(100) })).toMatch(/^Cancelled/);
});

test('a missing working folder is not blamed on the provider', async () => {
  const cwd = path.join(temporaryFolder(), 'gone');
  expect(await refusal(providerBinary('random'), { cwd })).toContain(`${cwd}, does not exist`);
});
