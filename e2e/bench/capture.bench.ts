// What the log of calls costs. Plans with and without one alternate in one process, after one of each to warm up,
// and are compared by the processor time of this process, which is all that capturing can add to.
import { CallLog } from '../../electron/workbench/calls/call-log.ts';
import { duringOperation } from '../../electron/workbench/calls/operations.ts';
import { Project } from '../../electron/workbench/project.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, pluginDir } from '../support/lab.ts';
import { type Benchmark, median, repeat, timeOf } from './figures.ts';

const COUNT = 2000;
const SECRETS = 5000;
const ROUNDS = 3;

async function planTime(folder: string, calls?: CallLog): Promise<number> {
  const project = new Project({ folder, env: labEnv(), pluginDirs: [pluginDir], calls });
  const before = process.cpuUsage();
  await (calls ? duringOperation('plan', () => project.plan()) : project.plan());
  const { user, system } = process.cpuUsage(before);
  await project.close();
  return (user + system) / 1000;
}

export const measure: Benchmark = async function* () {
  const folder = temporaryFolder({
    'main.tf': `resource "random_password" "a" {\n  count = ${COUNT}\n  length = 20\n}`,
  });
  let calls = new CallLog();
  const rounds = await repeat(ROUNDS + 1, async () => {
    const plain = await planTime(folder);
    calls = new CallLog();
    const captured = await planTime(folder, calls);
    const listing = await timeOf(async () => calls.summaries());
    const count = calls.summaries().length;
    calls.secrets.catchUp();
    calls.clear();
    return { plain, captured, listing, count };
  });
  const typical = (name: keyof (typeof rounds)[number]): number =>
    median(rounds.slice(1).map((round) => round[name]));
  yield {
    work: `Plan of ${COUNT} resources with its calls captured, against without`,
    value: typical('captured') / typical('plain'),
    unit: 'x',
    basis: `${Math.round(typical('captured'))} ms against ${Math.round(typical('plain'))} ms of processor time`,
  };
  yield { work: `First listing of its ${typical('count')} calls`, value: typical('listing'), unit: 'ms' };

  for (let index = 0; index < SECRETS; index++) calls.secrets.add(crypto.randomUUID());
  const text = `Sending request ${crypto.randomUUID()} to the service\n`.repeat(15_000).slice(0, 2 ** 20);
  const times = await repeat(5, () => timeOf(async () => calls.secrets.mask(text)));
  yield { work: `Masking 1 MB of log with ${SECRETS} secrets`, value: median(times), unit: 'ms' };
};
