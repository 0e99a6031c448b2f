// Real Vault and PostgreSQL servers on free loopback ports, each empty and for one test file.
import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { postgresServer, programsOf, vaultServer } from '../../scripts/setup/tools.ts';
import { labEnv } from './lab.ts';

export interface Server {
  /** All of `labEnv()`, pointed at this server. */
  env: Record<string, string>;
  stop: () => Promise<void>;
}

const NOBODY = 65534;

async function freePort(): Promise<string> {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as net.AddressInfo;
  await once(probe.close(), 'close');
  return String(port);
}

function launch([program = '', ...args]: string[], options: SpawnOptions) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (log = (log + chunk).slice(-20_000)));
  const end = () => child.kill('SIGINT');
  process.once('exit', end);
  const closed = once(child, 'close').finally(() => process.off('exit', end));
  return {
    async printed(text: string) {
      while (!log.includes(text)) {
        const ended = await Promise.race([closed, setTimeout(50)]);
        if (ended && !log.includes(text)) throw new Error(`${program} ended early:\n${log}`);
      }
    },
    closed,
    async stop() {
      end();
      await closed;
    },
  };
}

export async function startVault(): Promise<Server> {
  const address = `127.0.0.1:${await freePort()}`;
  const flags = ['-dev', '-dev-no-store-token', '-dev-root-token-id=root', `-dev-listen-address=${address}`];
  const server = launch([path.join(programsOf(vaultServer), 'vault'), 'server', ...flags], { env: labEnv() });
  await server.printed('Root Token');
  return {
    env: { ...labEnv(), VAULT_ADDR: `http://${address}`, VAULT_TOKEN: 'root' },
    stop: () => server.stop(),
  };
}

export async function startPostgres(): Promise<Server> {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'pwb-postgres-'));
  const port = await freePort();
  const programs = programsOf(postgresServer);
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) fs.chownSync(home, user.uid, user.gid);
  const options = { cwd: home, env: { ...labEnv(), LC_ALL: 'C' }, ...user };
  const init = launch(
    [path.join(programs, 'initdb'), '--auth=trust', '--username=postgres', '--no-sync', 'data'],
    options,
  );
  await init.printed('Success');
  await init.closed;
  const server = launch(
    [path.join(programs, 'postgres'), '-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', '', '-F'],
    options,
  );
  await server.printed('ready to accept connections');
  const env = labEnv();
  return {
    env: {
      ...env,
      PATH: [env.PATH, programs].join(path.delimiter),
      PGHOST: '127.0.0.1',
      PGPORT: port,
      PGUSER: 'postgres',
      PGSSLMODE: 'disable',
    },
    async stop() {
      await server.stop();
      fs.rmSync(home, { recursive: true, force: true });
    },
  };
}
