// The schema browser in the real window, on generated providers whose types have 40 attributes each.
//
// A keystroke is timed in the page: from the key event's own time stamp until the list for that query is in the
// document and laid out. Keys are typed about eight a second, once the attributes have been read. The answer
// alone is the page's call for the same queries, there and back, without the key's and the list's drawing.
// A block is the longest wait of a 1 ms timer in the main process (block-probe.cjs), from its first answer to the page through
// opening, indexing, searching and an export. What it takes before, to start and load, is given beside it.
import path from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { compiledFixture } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { electronBinary, electronFlags, labEnv, providerBinary } from '../support/lab.ts';
import { button, field, pick } from '../window/launch.ts';
import { type Benchmark, type Figure, median, percentile, timeOf } from './figures.ts';

const QUERIES = ['kms_key_id', 'fixture_storage_shared', 'netwrok rule', 'seconds to wait', 'cmpinst'];
const BETWEEN_KEYS_MS = 80;
const PATIENCE_MS = 120_000;

interface Subject {
  readonly binary: string;
  readonly env: Record<string, string>;
}

async function inWindow<Result>(
  { binary, env }: Subject,
  home: string,
  work: (page: Page, app: ElectronApplication) => Promise<Result>,
): Promise<Result> {
  const probe = path.join(import.meta.dirname, 'block-probe.cjs');
  const app = await _electron.launch({
    executablePath: electronBinary,
    args: [...electronFlags(), '-r', probe, projectRoot, binary],
    env: {
      ...env,
      HOME: home,
      XDG_CONFIG_HOME: temporaryFolder(),
      XDG_DATA_HOME: home,
      XDG_CACHE_HOME: home,
    },
  });
  try {
    const page = await app.firstWindow();
    page.setDefaultTimeout(PATIENCE_MS);
    return await work(page, app);
  } finally {
    await app.close();
  }
}

/** Runs `act`, and gives the time from its input event until something matches the selector. */
async function timeUntil(page: Page, selector: string, act: () => Promise<void>): Promise<number> {
  await page.evaluate(`void (window.timed = new Promise((resolve) => {
    let start;
    for (const name of ['keydown', 'pointerup'])
      addEventListener(name, (event) => (start ??= event.timeStamp), { capture: true, once: true });
    new MutationObserver((_, observer) => {
      if (start === undefined || !document.querySelector(${JSON.stringify(selector)})?.getBoundingClientRect()) return;
      observer.disconnect();
      resolve(performance.now() - start);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  }))`);
  await act();
  return page.evaluate<number>('window.timed');
}

async function keystrokes(page: Page, queries: readonly string[]): Promise<number[]> {
  const times: number[] = [];
  for (const query of queries) {
    await field(page, 'Search types').fill('');
    await page.locator('[data-query=""]').waitFor();
    for (let length = 1; length <= query.length; length++) {
      const type = (): Promise<void> => page.keyboard.press(query.charAt(length - 1));
      if (query.charAt(length - 1) === ' ') await type();
      else times.push(await timeUntil(page, `[data-query="${query.slice(0, length)}"]`, type));
      await page.waitForTimeout(BETWEEN_KEYS_MS);
    }
  }
  return times;
}

function answers(page: Page, queries: readonly string[]): Promise<number[]> {
  const typed = queries.flatMap((query) => Array.from(query, (_, index) => query.slice(0, index + 1)));
  return page.evaluate(`(async () => {
    const times = [];
    for (const query of ${JSON.stringify(typed)}) {
      const start = performance.now();
      const { result } = await workbench.call('listTypes', { criteria: { query }, offset: 0, count: 40 });
      if (!result) throw new Error('No answer for ' + query);
      times.push(performance.now() - start);
    }
    return times;
  })()`);
}

async function browse(page: Page, app: ElectronApplication, exports: boolean) {
  const names = await timeOf(() => page.getByRole('option').first().waitFor());
  const attributes = await timeOf(() => page.getByText('Reading attributes').waitFor({ state: 'hidden' }));
  const keys = await keystrokes(page, QUERIES);
  const calls = await answers(page, QUERIES);
  if (exports) {
    const filePath = path.join(temporaryFolder(), 'types.d.ts');
    await app.evaluate(({ dialog }, chosen) => {
      dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath: chosen });
    }, filePath);
    await pick(page, 'Export', 'as TypeScript');
    await page.getByText(/^Exported/).waitFor();
  }
  const blocks = await app.evaluate<{ starting: number; running: number }>('globalThis.longestBlocks');
  return { names, attributes, keys, calls, blocks };
}

type Browsed = Awaited<ReturnType<typeof browse>>;

const rounded = (time: number): string => `${Math.round(time)} ms`;

function* figuresOf(what: string, { names, attributes, keys, calls, blocks }: Browsed): Generator<Figure> {
  yield {
    work: `Keystroke to results, p95, ${what}`,
    value: percentile(keys, 0.95),
    unit: 'ms',
    target: { atMost: 30 },
    basis: `${keys.length} keys, median ${rounded(median(keys))}`,
  };
  yield {
    work: `The answer alone, p95, ${what}`,
    value: percentile(calls, 0.95),
    unit: 'ms',
    basis: `median ${rounded(median(calls))}`,
  };
  yield {
    work: `Longest block of the main process, ${what}`,
    value: blocks.running,
    unit: 'ms',
    target: { atMost: 50 },
    basis: `${rounded(blocks.starting)} while the app starts`,
  };
  yield {
    work: `Window to searchable names, ${what}`,
    value: names,
    unit: 'ms',
    basis: `attributes ${rounded(attributes)} later`,
  };
}

async function recursiveType(page: Page): Promise<Figure[]> {
  const type = 'aws_wafv2_web_acl_rule';
  await page.getByRole('option').first().waitFor();
  await page.getByText('Reading attributes').waitFor({ state: 'hidden' });
  await field(page, 'Search types').fill(type);
  await page.locator(`[data-query="${type}"]`).waitFor();
  const shown = await timeUntil(page, '.member', () => page.getByRole('option').first().click());
  const form = await timeUntil(page, 'main :is(input, textarea)[aria-label="priority"]', () =>
    button(page, 'Add to workspace').click(),
  );
  return [
    { work: `Opening the page of ${type}`, value: shown, unit: 'ms', target: { atMost: 200 } },
    { work: `Opening a form of ${type}`, value: form, unit: 'ms', target: { atMost: 200 } },
  ];
}

export const measure: Benchmark = async function* () {
  const [fixture, home] = [compiledFixture({ FIXTURE_GENERATED_TYPES: '10000' }), temporaryFolder()];
  const first = await inWindow(fixture, home, (page, app) => browse(page, app, false));
  yield* figuresOf('10,000 types, never seen', first);
  yield* figuresOf(
    '10,000 types, seen before',
    await inWindow(fixture, home, (page, app) => browse(page, app, true)),
  );

  yield* await inWindow({ binary: providerBinary('aws'), env: labEnv() }, temporaryFolder(), recursiveType);

  const giant = compiledFixture({ FIXTURE_GENERATED_TYPES: '100000' });
  const tenfold = await inWindow(giant, temporaryFolder(), (page, app) => browse(page, app, false));
  const costs: [string, (browsed: Browsed) => number][] = [
    ['Keystroke to results, p95', ({ keys }) => percentile(keys, 0.95)],
    ['Longest block of the main process', ({ blocks }) => blocks.running],
    ['Window to searchable attributes', ({ names, attributes }) => names + attributes],
  ];
  for (const [work, cost] of costs) {
    const basis = `${rounded(cost(tenfold))} against ${rounded(cost(first))}`;
    yield {
      work: `${work}, 100,000 types against 10,000`,
      value: cost(tenfold) / cost(first),
      unit: 'x',
      target: { atMost: 10 },
      basis,
    };
  }
};
