// One aws_vpc against moto, applied and planned in the real window. Each sample is one key typed into a field, timed
// inside the page from the key's event to the frame after the diff shows the new text: so it holds the edit, the save,
// reading the files, the provider's calls and the paint. No text repeats, so no remembered answer is used.
// `tofu plan` is timed in the same folder, already initialised, while the window is idle. Its median is the yardstick.
import type { Page } from '@playwright/test';
import { AWS_PROVIDER } from '../live/aws.testing.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pluginDir } from '../support/lab.ts';
import { startMoto } from '../support/moto.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import { button, launchWorkbench, openBlock } from '../window/launch.ts';
import { type Benchmark, median, percentile, repeat, timeOf } from './figures.ts';

const KEYS = 60;
const PLANS = 3;
/** Between keys. Every fourth pause is long enough for validation to start, and to compete with the next preview. */
const pauseAfter = (round: number): number => (round % 4 === 3 ? 260 : 80);

const VPC = `resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags = {
    Name = "typed"
  }
}
`;

/** Runs in the page. */
const timeNextKey = (shown: string): string => `window.timing = new Promise((resolve) => {
  let start;
  addEventListener('keydown', (event) => (start = event.timeStamp), { once: true, capture: true });
  const pane = document.querySelector('section[aria-label="Preview"]');
  const observer = new MutationObserver(() => {
    if (!pane.textContent.includes(${JSON.stringify(shown)})) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(pane, { subtree: true, childList: true, characterData: true });
}); undefined`;

async function typeAndTime(page: Page): Promise<number[]> {
  let text = 'typed';
  await page.locator(`:is(input[value="${text}"], textarea:text-is("${text}"))`).click();
  await page.keyboard.press('End');
  return repeat(KEYS, async (round) => {
    const key = String.fromCharCode('a'.charCodeAt(0) + (round % 26));
    text += key;
    await page.evaluate(timeNextKey(text));
    await page.keyboard.press(key);
    const time = await page.evaluate<number>('window.timing');
    await page.waitForTimeout(pauseAfter(round));
    return time;
  });
}

export const measure: Benchmark = async function* () {
  const moto = await startMoto();
  const folder = temporaryFolder({ 'provider.tf': AWS_PROVIDER, 'main.tf': VPC });
  const { env } = moto;
  const { app, page } = await launchWorkbench([folder], {
    home: temporaryFolder(),
    env: { AWS_ENDPOINT_URL: moto.url, PWB_PLUGIN_PATH: pluginDir },
  });
  try {
    page.setDefaultTimeout(120_000);
    await button(page, /^Plan/).click();
    await button(page, /^Apply/).click();
    await page.getByText('Apply complete').waitFor();
    await openBlock(page, 'aws_vpc.main');
    await button(page, /^Plan/).click();
    await page.getByText('No changes').first().waitFor();
    await openBlock(page, 'aws_vpc.main');
    await page.getByRole('region', { name: 'Preview' }).getByText('no change').waitFor();
    const previews = await typeAndTime(page);

    await tofuInit(folder, { env });
    const plan = median(
      await repeat(PLANS, () =>
        timeOf(() => tofuOutput(folder, ['plan', '-input=false'], { env, asShipped: true })),
      ),
    );
    const slow = percentile(previews, 0.95);
    yield {
      work: 'Key to new diff of aws_vpc, 95th percentile',
      value: slow,
      unit: 'ms',
      basis: `${KEYS} keys, median ${median(previews).toFixed(0)} ms`,
    };
    yield {
      work: 'Live preview against tofu plan',
      value: plan / slow,
      unit: 'x',
      target: { atLeast: 20 },
      basis: `${plan.toFixed(0)} ms against ${slow.toFixed(0)} ms`,
    };
  } finally {
    await app.close();
    await moto.stop();
  }
};
