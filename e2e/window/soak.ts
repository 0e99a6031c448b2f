// Edits, plans and applies in the window again and again, and counts what the app holds. It reads /proc.
import fs from 'node:fs';
import { expect } from '@playwright/test';
import { temporaryFolder } from '../support/folders.ts';
import { pluginDir } from '../support/lab.ts';
import { ask, button, field, launchWorkbench, openBlock, type Workbench } from './launch.ts';

export interface Holdings {
  readonly round: number;
  /** Below the main process, Chromium's own among them. */
  readonly processes: number;
  /** The main process's. */
  readonly descriptors: number;
  /** After a collection, in MB. The main process's includes its buffers. */
  readonly mainHeap: number;
  readonly pageHeap: number;
  readonly mainResident: number;
  readonly pageResident: number;
  readonly domNodes: number;
  readonly listeners: number;
}

const CONFIGURATION = `terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}

resource "random_pet" "name" {
  prefix = "first"
}

output "name" {
  value = random_pet.name.id
}
`;
const MB = 2 ** 20;
const STILL_FOR_MS = 1500;

function descendantsOf(pid: number): number {
  const parents = fs.readdirSync('/proc').flatMap((name) => {
    try {
      const [, parent] = /^PPid:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${name}/status`, 'utf8')) ?? [];
      return [[Number(name), Number(parent)] as const];
    } catch {
      return [];
    }
  });
  const family = new Set([pid]);
  for (const member of family)
    for (const [child, parent] of parents) if (parent === member) family.add(child);
  return family.size - 1;
}

/** Without those in Chromium's profile, where it opens a database some minutes after its start. */
function descriptorsOf(pid: number, profile: string): number {
  return fs.readdirSync(`/proc/${pid}/fd`).filter((name) => {
    try {
      return !fs.readlinkSync(`/proc/${pid}/fd/${name}`).startsWith(profile);
    } catch {
      return false;
    }
  }).length;
}

/** Once they have stopped changing, since validation starts a provider again after each run. */
async function countsOf({ app, page }: Workbench): Promise<Pick<Holdings, 'processes' | 'descriptors'>> {
  const { pid, profile } = await app.evaluate((electron) => ({
    pid: process.pid,
    profile: electron.app.getPath('userData'),
  }));
  const count = () => ({
    processes: descendantsOf(pid),
    descriptors: descriptorsOf(pid, profile),
  });
  for (let before = count(); ;) {
    await page.waitForTimeout(STILL_FOR_MS);
    const now = count();
    if (now.processes === before.processes && now.descriptors === before.descriptors) return now;
    before = now;
  }
}

async function holdingsOf(workbench: Workbench, round: number): Promise<Holdings> {
  const { app, page } = workbench;
  // The Calls screen keeps history on purpose, up to a bound that 500 rounds don't reach. It would hide a leak.
  await ask(page, 'clearCalls');
  const counts = await countsOf(workbench);
  const tools = await page.context().newCDPSession(page);
  await tools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await tools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await tools.send('Memory.getDOMCounters');
  await tools.detach();
  const main = await app.evaluate((electron) => {
    process.getBuiltinModule('v8').setFlagsFromString('--expose-gc');
    process.getBuiltinModule('vm').runInNewContext('gc(); gc()');
    const tab = electron.app.getAppMetrics().find(({ type }) => type === 'Tab');
    return { ...process.memoryUsage(), pageKilobytes: tab?.memory.workingSetSize ?? 0 };
  });
  return {
    round,
    ...counts,
    mainHeap: (main.heapUsed + main.external) / MB,
    pageHeap: usedSize / MB,
    mainResident: main.rss / MB,
    pageResident: main.pageKilobytes / 1024,
    domNodes: nodes,
    listeners: jsEventListeners,
  };
}

/** Each round replaces a resource of a real provider. Gives the holdings after each of these rounds. */
export async function soak(samples: readonly number[]): Promise<Holdings[]> {
  const folder = temporaryFolder({ 'main.tf': CONFIGURATION });
  const workbench = await launchWorkbench([folder], {
    home: temporaryFolder(),
    env: { PWB_PLUGIN_PATH: pluginDir },
  });
  const { app, page } = workbench;
  const holdings: Holdings[] = [];
  try {
    for (let round = 1; round <= Math.max(...samples); round++) {
      await openBlock(page, 'random_pet.name');
      await field(page, 'prefix').fill(`round${round}`);
      await button(page, /^Plan/).click();
      await button(page, /^Apply/).click();
      if (round > 1) await button(page.getByRole('dialog'), /^Apply/).click();
      await page.getByText('Apply complete').waitFor();
      expect(fs.readFileSync(`${folder}/terraform.tfstate`, 'utf8')).toContain(`"round${round}-`);
      if (samples.includes(round)) holdings.push(await holdingsOf(workbench, round));
    }
    return holdings;
  } finally {
    await app.close();
  }
}
