// Imports random_integer objects into a new folder with the built `pwb import`, timing the whole process. Terraform gets
// the same objects as import blocks, and is timed for `plan -generate-config-out` and an apply, but not for `init`.
// Each side's state is counted afterwards. The times for 1,000 are medians of five runs in turn.
import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { terraformBinary } from '../support/lab.ts';
import { pwb } from '../support/pwb.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import { type Benchmark, median, repeat, timeOf } from './figures.ts';

const PROVIDER =
  'terraform {\n  required_providers {\n    random = { source = "registry.terraform.io/hashicorp/random" }\n  }\n}\n';

const lines = (count: number, line: (name: string, id: string) => string): string =>
  Array.from({ length: count }, (_, index) => line(`n${index}`, `${index},0,${count + index}`)).join('');

function expectInState(folder: string, count: number): void {
  const { resources } = JSON.parse(fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8')) as {
    resources: unknown[];
  };
  if (resources.length !== count) throw new Error(`${resources.length} of ${count} objects were imported.`);
}

async function timeOurs(count: number): Promise<number> {
  const rows = lines(count, (name, id) => `random_integer,${name},"${id}"\n`);
  const folder = temporaryFolder({ 'main.tf': PROVIDER, 'rows.csv': `type,name,id\n${rows}` });
  const time = await timeOf(async () => {
    const { status, stderr } = await pwb(folder, ['import', '--from', 'rows.csv', '--auto-approve']);
    if (status !== 0) throw new Error(`pwb import exited with ${status}\n${stderr}`);
  });
  expectInState(folder, count);
  return time;
}

async function timeTerraform(count: number, savesPlan: boolean): Promise<number> {
  const imports = lines(count, (name, id) => `import {\n  to = random_integer.${name}\n  id = "${id}"\n}\n`);
  const folder = temporaryFolder({ 'main.tf': PROVIDER + imports });
  const options = { binary: terraformBinary, asShipped: true };
  await tofuInit(folder, options);
  const time = await timeOf(async () => {
    const saving = savesPlan ? ['-out=plan'] : [];
    await tofuOutput(folder, ['plan', '-generate-config-out=generated.tf', ...saving], options);
    await tofuOutput(folder, ['apply', savesPlan ? 'plan' : '-auto-approve'], options);
  });
  expectInState(folder, count);
  return time;
}

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(2)} s`;

export const measure: Benchmark = async function* () {
  const rounds = await repeat(5, async () => ({
    ours: await timeOurs(1000),
    plain: await timeTerraform(1000, false),
    saved: await timeTerraform(1000, true),
  }));
  const thousand = median(rounds.map(({ ours }) => ours));
  for (const [way, work, target] of [
    ['plain', "Import 1,000 objects, against Terraform's plan and apply", { atLeast: 2 }],
    ['saved', 'The same, if Terraform applies its saved plan', undefined],
  ] as const) {
    const terraform = median(rounds.map((round) => round[way]));
    const basis = `${seconds(thousand)} against ${seconds(terraform)}`;
    yield { work, value: terraform / thousand, unit: 'x', target, basis };
  }
  const tenThousand = await timeOurs(10_000);
  yield {
    work: 'Import 10,000 objects: times as long as 1,000',
    value: tenThousand / thousand,
    unit: 'x',
    target: { atMost: 12 },
    basis: `${seconds(tenThousand)} against ${seconds(thousand)}`,
  };
};
