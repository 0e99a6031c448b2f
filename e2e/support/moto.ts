import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { motoServer, programsOf } from '../../scripts/setup/tools.ts';
import { labEnv } from './lab.ts';

export interface Moto {
  url: string;
  /** All of `labEnv()`, with AWS pointed at this server. */
  env: Record<string, string>;
  stop: () => Promise<void>;
}

/** Starts an empty imitation of AWS on a free loopback port. */
export async function startMoto(): Promise<Moto> {
  const server = spawn(
    path.join(programsOf(motoServer), 'moto_server'),
    ['--host', '127.0.0.1', '--port', '0'],
    {
      env: labEnv(),
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const kill = (): boolean => server.kill('SIGKILL');
  process.once('exit', kill);
  const closed = once(server, 'close').finally(() => process.off('exit', kill));

  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    const findAddress = (chunk: string): void => {
      log += chunk;
      const address = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(log)?.[1];
      if (!address) return;
      // The stream keeps flowing, so the request log never fills the pipe.
      server.stderr.off('data', findAddress);
      resolve(address);
    };
    server.stderr.setEncoding('utf8').on('data', findAddress);
    closed.then(() => reject(new Error(`moto ended before it listened:\n${log}`)), reject);
  });

  return {
    url,
    env: { ...labEnv(), AWS_ENDPOINT_URL: url },
    async stop() {
      kill();
      await closed;
    },
  };
}
