// Clients here are programs of their own that use the built library.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { electronBinary, labEnv, providerBinary } from '../support/lab.ts';
import { runningProcesses, shellScript, socketParent } from './processes.testing.ts';

const CLIENT = `
  import { openProvider } from ${JSON.stringify(new URL('../../dist/index.js', import.meta.url).href)};
  const provider = await openProvider(process.argv[2]);
  process.on('SIGINT', async () => {
    const { diagnostics } = await provider.validateResourceConfig({ typeName: 'random_pet' });
    console.log(JSON.stringify(diagnostics));
    await provider.close();
  });
  console.log(JSON.stringify({ pid: provider.pid, electron: process.versions.electron }));
`;

async function startClient(binary, { runtime = process.execPath, env = {} } = {}) {
  const TMPDIR = socketParent();
  const script = path.join(temporaryFolder({ 'client.mjs': CLIENT }), 'client.mjs');
  const client = spawn(runtime, [script, binary], {
    env: { ...labEnv(), TMPDIR, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void client.kill('SIGKILL'));
  const exit = once(client, 'exit');
  const lines = readline.createInterface(client.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => JSON.parse((await lines.next()).value);
  const { pid, electron } = await nextLine();
  return {
    client,
    electron,
    leftovers: () => [...runningProcesses({ group: pid, mentioning: TMPDIR }), ...fs.readdirSync(TMPDIR)],
    /** As a terminal's Ctrl-C does. The client then makes a call, closes the provider, and has nothing left to do. */
    interrupt: async () => {
      process.kill(-client.pid!, 'SIGINT');
      return { diagnostics: await nextLine(), status: (await exit)[0] };
    },
  };
}

const wrapped = () => shellScript(`sleep 60 &\n'${providerBinary('random')}'`);
const ORDERLY = { diagnostics: [], status: 0 };

test.each([
  ['a provider', () => providerBinary('random'), 1],
  ['an old provider, whose socket is outside our folder', () => providerBinary('random', '3.1.0'), 1],
  ["a wrapper script's children", wrapped, -1],
])('SIGKILL of the client or its group leaves nothing of %s', async (_, binary, sign) => {
  const { client, leftovers } = await startClient(binary());
  expect(leftovers().length).toBeGreaterThanOrEqual(3);
  process.kill(sign * client.pid, 'SIGKILL');
  await expect.poll(leftovers, { timeout: 20_000 }).toEqual([]);
});

test('Ctrl-C misses the provider, and after closing the client ends by itself and leaves nothing', async () => {
  const { interrupt, leftovers } = await startClient(wrapped());
  expect(await interrupt()).toEqual(ORDERLY);
  expect(leftovers()).toEqual([]);
});

test.each(['3.9.0', '3.1.0'])(
  'random %s starts although TMPDIR is too long for a socket',
  async (version) => {
    const TMPDIR = path.join(temporaryFolder(), 'long'.repeat(40));
    fs.mkdirSync(TMPDIR);
    const { interrupt } = await startClient(providerBinary('random', version), { env: { TMPDIR } });
    expect(await interrupt()).toEqual(ORDERLY);
  },
);

test("mutual TLS works with Electron's TLS library", async () => {
  const { electron, interrupt } = await startClient(providerBinary('random'), {
    runtime: electronBinary,
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  expect(electron).toMatch(/^\d+\./);
  expect(await interrupt()).toEqual(ORDERLY);
});
