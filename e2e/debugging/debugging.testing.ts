import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { labEnv, providerBinary } from '../support/lab.ts';

/** Starts a real provider as its author would. The caller stops it. */
export async function debugProvider(type: string, version?: string) {
  const child = spawn(providerBinary(type, version), ['-debug'], {
    env: labEnv(),
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  const printed = await new Promise<string>((resolve, reject) => {
    let text = '';
    child.stdout.on('data', (chunk) => (text += chunk).includes("}'") && resolve(text));
    void exited.then(() => reject(new Error(`${type} printed no line: ${text}`)));
  });
  return {
    child,
    printed,
    env: { TF_REATTACH_PROVIDERS: /='(.*)'/.exec(printed)![1]! },
    isRunning: () => child.exitCode === null && child.signalCode === null,
    stop: async () => {
      child.kill('SIGCONT');
      child.kill('SIGINT');
      await exited;
    },
  };
}
