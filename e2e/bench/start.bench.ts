// Our app on the aws provider, seen before, and an empty Electron window, started in turn.
//
// Both are timed from spawning the process until a frame is on the screen: the empty window's first, and our first
// with the results of a search. The same two probes (start/) do that in both, with no debugger attached.
import path from 'node:path';
import { capture } from '../../scripts/setup/commands.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { temporaryFolder } from '../support/folders.ts';
import { electronBinary, electronFlags, labEnv, providerBinary } from '../support/lab.ts';
import { type Benchmark, median, repeat } from './figures.ts';

/** The first start fills the caches of schemas and of compiled code. */
const WARM_UPS = 2;
const ROUNDS = 9;
const PATIENCE_MS = 60_000;

const emptyApp = path.join(import.meta.dirname, 'start');

async function timeStart(args: readonly string[], home: string): Promise<number> {
  const probe = path.join(emptyApp, 'main-probe.cjs');
  const env = { ...labEnv(), HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
  const spawned = Date.now();
  const { stdout, stderr } = await capture([electronBinary, ...electronFlags(), '-r', probe, ...args], {
    env,
    timeout: PATIENCE_MS,
  });
  const [, shown] = /^shown at ([\d.]+)$/m.exec(stdout) ?? [];
  if (!shown) throw new Error(`${args.join(' ')} showed nothing.\n${stderr}`);
  return Number(shown) - spawned;
}

export const measure: Benchmark = async function* () {
  const [emptyHome, ourHome] = [temporaryFolder(), temporaryFolder()];
  const rounds = await repeat(WARM_UPS + ROUNDS, async () => ({
    empty: await timeStart([emptyApp], emptyHome),
    ours: await timeStart([projectRoot, providerBinary('aws')], ourHome),
  }));
  const warm = rounds.slice(WARM_UPS);
  const [ours, empty] = [median(warm.map((round) => round.ours)), median(warm.map((round) => round.empty))];
  yield {
    work: 'Start to a searchable aws schema, seen before, against an empty Electron window',
    value: ours / empty,
    unit: 'x',
    target: { atMost: 1.5 },
    basis: `${Math.round(ours)} ms against ${Math.round(empty)} ms`,
  };
  yield {
    work: 'The very first start, never seen',
    value: median(rounds.slice(0, 1).map((round) => round.ours)),
    unit: 'ms',
  };
};
