import { spawn } from 'node:child_process';
import { once } from 'node:events';

// The pipe closes when we end in any way at all, and only then does the loop end.
const SCRIPT = `
trap '' HUP INT TERM
while read -r kind value; do
  case $kind in group) group=$value ;; socket) socket=$value ;; esac
done
[ -n "$group" ] && kill -s KILL -- "-$group"
[ -S "$socket" ] && rm -f -- "$socket"
rm -rf -- "$1"
`;

export interface Watchdog {
  /** Names the provider's process group, or a socket that it made outside its folder. */
  guard(kind: 'group' | 'socket', value: string): void;
  /** For when we have cleaned up ourselves. */
  dismiss(): Promise<void>;
}

/**
 * A provider outlives its parent, so a shell in a session of its own waits to end it and remove its socket folder.
 * Windows needs none: there Node puts children in a job that ends with it.
 */
export function startWatchdog(socketFolder: string): Watchdog | undefined {
  if (process.platform === 'win32') return undefined;
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'pwb-watchdog', socketFolder], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without its watchdog a provider still works, and is still ended by an orderly close.
  const ended = once(shell, 'exit').catch(() => undefined);
  shell.stdin?.on('error', () => undefined);
  return {
    guard: (kind, value) => shell.stdin?.write(`${kind} ${value}\n`),
    async dismiss() {
      shell.kill('SIGKILL');
      await ended;
    },
  };
}
