import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const MISSING_OPTIONS = `[...document.querySelectorAll('[aria-activedescendant]')]
  .map((element) => element.getAttribute('aria-activedescendant'))
  .filter((id) => id && !document.getElementById(id))`;

/** Fails on what axe calls serious or critical, in the light theme or the dark. */
export async function expectAccessible(page: Page): Promise<void> {
  // After typing, React Aria waits half a second before it names the active option, so that a screen reader can finish.
  await expect.poll(() => page.evaluate(MISSING_OPTIONS)).toEqual([]);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // Its default mode opens a second page, which Electron cannot.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const found = (await axe.analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id}: ${node.html}\n${node.failureSummary}`),
      );
    expect(found).toEqual([]);
  }
}
