// pwb, OpenTofu and Terraform take turns in one folder, each as a whole process with its default settings. The CLIs
// have run `init` before, and pwb has seen the providers before. Each run's output must report the expected result.
import fs from 'node:fs';
import path from 'node:path';
import type { Command } from '../../scripts/setup/commands.ts';
import { requiring } from '../cli/cli.testing.ts';
import { AWS_PROVIDER } from '../live/aws.testing.ts';
import { temporaryFolder } from '../support/folders.ts';
import { terraformBinary, tofuBinary } from '../support/lab.ts';
import { startMoto } from '../support/moto.ts';
import { pwb, pwbEnv, pwbPath } from '../support/pwb.ts';
import { tofuInit } from '../support/tofu.ts';
import { type Benchmark, type Figure, median, repeat } from './figures.ts';
import { costOf, type ProcessCost } from './whole-process.ts';

const ROUNDS = 3;

interface Tool {
  readonly name: string;
  readonly plan: Command;
  readonly apply: Command;
}

const PWB: Tool = {
  name: 'pwb',
  plan: [process.execPath, pwbPath, 'plan'],
  apply: [process.execPath, pwbPath, 'apply', '--auto-approve'],
};

const cli = (name: string, binary: string): Tool => ({
  name,
  plan: [binary, 'plan', '-input=false', '-no-color'],
  apply: [binary, 'apply', '-auto-approve', '-input=false', '-no-color'],
});

const TOOLS = [PWB, cli('OpenTofu', tofuBinary), cli('Terraform', terraformBinary)];

interface Work {
  readonly folder: string;
  readonly command: 'plan' | 'apply';
  readonly expected: RegExp;
  readonly env?: NodeJS.ProcessEnv;
}

type Cost = Pick<ProcessCost, 'time' | 'memory'> & { readonly name: string };

const petsAndNulls = (resources: number): string => `${requiring('random', 'null')}
resource "random_pet" "name" {
  count = ${resources / 2}
}

resource "null_resource" "user" {
  count    = ${resources / 2}
  triggers = { name = random_pet.name[count.index].id }
}
`;

async function prepared(configuration: string, env?: NodeJS.ProcessEnv): Promise<string> {
  const folder = temporaryFolder({ 'main.tf': configuration });
  // Terraform's comes last, since only its lock file suits all three.
  for (const binary of [tofuBinary, terraformBinary]) await tofuInit(folder, { binary, env });
  await pwb(folder, ['validate'], { env });
  return folder;
}

async function runOnce(tool: Tool, { folder, command, expected, env }: Work): Promise<ProcessCost> {
  if (command === 'apply') fs.rmSync(path.join(folder, 'terraform.tfstate'), { force: true });
  const cost = await costOf(tool[command], folder, { ...pwbEnv(), ...env });
  if (!expected.test(cost.output)) throw new Error(`${tool.name} did not say ${expected}:\n${cost.output}`);
  return cost;
}

async function medians(work: Work, tools = TOOLS, rounds = ROUNDS): Promise<Cost[]> {
  const costs = new Map(tools.map((tool) => [tool, [] as ProcessCost[]]));
  await repeat(rounds, async () => {
    for (const [tool, own] of costs) own.push(await runOnce(tool, work));
  });
  return [...costs].map(([{ name }, own]) => ({
    name,
    time: median(own.map(({ time }) => time)),
    memory: median(own.map(({ memory }) => memory)),
  }));
}

const described = ({ name, time, memory }: Cost): string =>
  `${name} ${(time / 1000).toFixed(2)} s, ${Math.round(memory)} MB`;

function speedUp(work: string, [ours, ...clis]: readonly Cost[], atLeast: number): Figure {
  if (!ours) throw new Error('Nothing was measured.');
  const value = Math.min(...clis.map(({ time }) => time)) / ours.time;
  return { work, value, unit: 'x', target: { atLeast }, basis: [ours, ...clis].map(described).join('; ') };
}

function growth(work: string, [small]: readonly Cost[], [large]: readonly Cost[]): Figure[] {
  if (!small || !large) throw new Error('Nothing was measured.');
  return (['time', 'memory'] as const).map((measure) => ({
    work: `${work} 20,000: ${measure} over that of 2,000`,
    value: large[measure] / small[measure],
    unit: 'x',
    target: { atMost: 12 },
    basis: described(large),
  }));
}

async function planVpc(): Promise<Cost[]> {
  const moto = await startMoto();
  try {
    const { env } = moto;
    const vpc = 'resource "aws_vpc" "main" {\n  cidr_block = "10.0.0.0/16"\n}\n';
    const folder = await prepared(AWS_PROVIDER + vpc, env);
    return await medians({ folder, env, command: 'plan', expected: /1 to (add|create)/ });
  } finally {
    await moto.stop();
  }
}

async function applyThenPlan(resources: number, tools?: Tool[], rounds?: number): Promise<[Cost[], Cost[]]> {
  const folder = await prepared(petsAndNulls(resources));
  const added = new RegExp(`${resources / 1000},?000 added`);
  return [
    await medians({ folder, command: 'apply', expected: added }, tools, rounds),
    await medians({ folder, command: 'plan', expected: /No changes/ }, tools, rounds),
  ];
}

export const measure: Benchmark = async function* () {
  yield speedUp('Plan one aws_vpc', await planVpc(), 3);
  const [apply, plan] = await applyThenPlan(2000);
  yield speedUp('Plan 2,000 applied resources', plan, 2);
  yield speedUp('Apply those 2,000', apply, 1.5);
  const [largeApply, largePlan] = await applyThenPlan(20_000, [PWB], 1);
  yield* growth('Plan', plan, largePlan);
  yield* growth('Apply', apply, largeApply);
};
