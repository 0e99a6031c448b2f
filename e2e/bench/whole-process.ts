import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import type { Command } from '../../scripts/setup/commands.ts';

const SAMPLE_MS = 50;

export interface ProcessCost {
  /** In milliseconds, from its start until its output has been read. */
  readonly time: number;
  /** In MB, the most that it held together with all that it started. Zero without Linux's /proc. */
  readonly memory: number;
  readonly output: string;
}

function ofLiving<Result>(read: () => Result, ended: Result): Result {
  try {
    return read();
  } catch {
    return ended;
  }
}

function residentKilobytes(pid: string): number {
  const read = (file: string): string =>
    ofLiving(() => fs.readFileSync(`/proc/${pid}/${file}`, 'latin1'), '');
  const children = ofLiving(() => fs.readdirSync(`/proc/${pid}/task`), []).flatMap(
    (thread) => read(`task/${thread}/children`).match(/\d+/g) ?? [],
  );
  const own = Number(/^VmRSS:\s*(\d+)/m.exec(read('status'))?.[1] ?? 0);
  return children.reduce((sum, child) => sum + residentKilobytes(child), own);
}

/** Throws what the command printed unless it succeeds. */
export async function costOf(
  [program, ...args]: Command,
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<ProcessCost> {
  const start = performance.now();
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let peak = 0;
  const sampling = setInterval(
    () => (peak = Math.max(peak, residentKilobytes(String(child.pid)))),
    SAMPLE_MS,
  );
  const [, output, errors] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]);
  const time = performance.now() - start;
  clearInterval(sampling);
  if (child.exitCode !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${output}${errors}`);
  return { time, memory: peak / 1024, output };
}
