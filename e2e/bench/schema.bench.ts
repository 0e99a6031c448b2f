// Each time is the median wall time of a whole process, from its start until its output has been read.
// The CLIs run `providers schema -json` in a folder that they have initialised. "Never seen" has an empty cache
// folder for each run, and includes writing the entry. The binaries are in the system's file cache for everyone.
// The generated types come from the fixture provider: for the CLIs through its script, and for pwb through its
// compiled launcher, since a script's schema is never cached. Both start the same program.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { runQuietly } from '../../scripts/setup/commands.ts';
import { requiring } from '../cli/cli.testing.ts';
import { generatedTypeName } from '../fixture-provider/generated-types.ts';
import { compiledFixture, requireFixture } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary, terraformBinary, tofuBinary } from '../support/lab.ts';
import { pwbPath } from '../support/pwb.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import { type Benchmark, type Figure, median, repeat, timeOf } from './figures.ts';

const CLI_RUNS = 2;
const FIRST_RUNS = 3;
const CACHED_RUNS = 9;

interface Subject {
  readonly binary: string;
  readonly env: Record<string, string>;
  readonly type: string;
}

interface Reference {
  readonly name: string;
  readonly time: number;
}

function generated(types: number): Subject {
  return {
    ...compiledFixture({ FIXTURE_GENERATED_TYPES: String(types) }),
    type: generatedTypeName(types / 2),
  };
}

/** With two runs, the median is the quicker one. */
async function fasterCli(configuration: string, env: Subject['env']): Promise<Reference> {
  let faster = { name: '', time: Infinity };
  for (const binary of [tofuBinary, terraformBinary]) {
    const folder = temporaryFolder({ 'main.tf': configuration });
    await tofuInit(folder, { binary, env });
    const run = (): Promise<string> =>
      tofuOutput(folder, ['providers', 'schema', '-json'], { binary, env, asShipped: true });
    const time = median(await repeat(CLI_RUNS, () => timeOf(run)));
    if (time < faster.time) faster = { name: path.basename(binary), time };
  }
  return faster;
}

async function showType(
  { binary, env, type }: Subject,
  cache: string,
  nodeFlags: string[] = [],
): Promise<void> {
  const output = await runQuietly(
    [process.execPath, ...nodeFlags, pwbPath, 'schema', binary, '--type', type],
    {
      env: { ...env, XDG_CACHE_HOME: cache },
    },
  );
  if (!output.includes(type)) throw new Error(`pwb schema did not describe ${type}.`);
}

/** The kernel's figure for the most memory that the process held, in MB, asked for as it exits. */
async function peakMemory(subject: Subject, cache: string): Promise<number> {
  const folder = temporaryFolder({
    'peak.mjs': `import fs from 'node:fs';
      process.on('exit', () => {
        // On Linux, maxRSS would include what the parent held when it forked.
        const status = process.platform === 'linux' ? fs.readFileSync('/proc/self/status', 'utf8') : '';
        const peak = /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS;
        fs.writeFileSync(new URL('peak', import.meta.url), String(peak));
      });`,
  });
  await showType(subject, cache, ['--import', pathToFileURL(path.join(folder, 'peak.mjs')).href]);
  return Number(fs.readFileSync(path.join(folder, 'peak'), 'utf8')) / 1024;
}

async function ours(
  subject: Subject,
  firstRuns = FIRST_RUNS,
): Promise<{ first: number; cached: number; memory: number }> {
  const cache = temporaryFolder();
  const first = await repeat(firstRuns, () => {
    fs.rmSync(cache, { recursive: true });
    return timeOf(() => showType(subject, cache));
  });
  const cached = await repeat(CACHED_RUNS, () => timeOf(() => showType(subject, cache)));
  return { first: median(first), cached: median(cached), memory: await peakMemory(subject, cache) };
}

const ms = (time: number): string => `${Math.round(time)} ms`;

function speedUp(work: string, cli: Reference, time: number, atLeast?: number): Figure {
  const target = atLeast === undefined ? undefined : { atLeast };
  return {
    work,
    value: cli.time / time,
    unit: 'x',
    target,
    basis: `${cli.name} ${ms(cli.time)}, pwb ${ms(time)}`,
  };
}

function growth(work: string, small: number, large: number): Figure {
  return {
    work,
    value: large / small,
    unit: 'x',
    target: { atMost: 10 },
    basis: `${ms(small)}, then ${ms(large)}`,
  };
}

export const measure: Benchmark = async function* () {
  const start = await repeat(CACHED_RUNS, () =>
    timeOf(() => runQuietly([process.execPath, '-e', '0'], { env: labEnv() })),
  );
  yield { work: "Node's own start, for scale", value: median(start), unit: 'ms' };

  const awsCli = await fasterCli(requiring('aws'), labEnv());
  const aws = await ours({ binary: providerBinary('aws'), env: labEnv(), type: 'aws_instance' });
  yield speedUp('`pwb schema --type`, aws, seen before', awsCli, aws.cached, 20);
  yield speedUp('The same, never seen', awsCli, aws.first, 2);

  const subject = generated(10_000);
  const cli = await fasterCli(requireFixture(), subject.env);
  const large = await ours(subject);
  yield speedUp('The same, 10,000 types of 40 attributes, never seen', cli, large.first, 3);
  yield speedUp('The same, 10,000 types, seen before', cli, large.cached);
  yield {
    work: 'Peak memory, 10,000 types, seen before',
    value: large.memory,
    unit: 'MB',
    target: { atMost: 150 },
  };

  const giant = await ours(generated(100_000), 1);
  yield growth('Time at 100,000 types over time at 10,000, never seen', large.first, giant.first);
  yield growth('The same, seen before', large.cached, giant.cached);
  yield { work: 'Peak memory, 100,000 types, seen before', value: giant.memory, unit: 'MB' };
};
