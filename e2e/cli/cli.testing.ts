import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pwbEnv, pwbPath } from '../support/pwb.ts';

export function requiring(...types: string[]) {
  const entries = types.map(
    (type) => `    ${type} = { source = "registry.terraform.io/hashicorp/${type}" }\n`,
  );
  return `terraform {\n  required_providers {\n${entries.join('')}  }\n}\n`;
}

export const stateOf = (folder: string) =>
  JSON.parse(fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8'));

function watch(program: string, args: string[], folder: string, env: object) {
  const child = spawn(program, args, { cwd: folder, env: { ...pwbEnv(), ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  const ended = once(child, 'close').then(([status]) => ({ status, output }));
  return { child, ended, output: () => output };
}

/** A running `pwb`, with both its outputs in one text. */
export const startPwb = (folder: string, args: string[]) =>
  watch(process.execPath, [pwbPath, ...args], folder, {});

/** The same on a terminal: what is written to `child.stdin` is typed. */
export function startOnTerminal(folder: string, args: string[], env = {}) {
  const command = `exec "$NODE" "$PWB" ${args.join(' ')}`;
  const terminalEnv = {
    NODE: process.execPath,
    PWB: pwbPath,
    SHELL: '/bin/sh',
    TERM: 'xterm',
    NO_COLOR: '',
    ...env,
  };
  return watch('script', ['--quiet', '--return', '--command', command, '/dev/null'], folder, terminalEnv);
}

export const patiently = { timeout: 60_000 };
