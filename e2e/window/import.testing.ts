import type { Page } from '@playwright/test';
import { button } from './launch.ts';
import { confirm, expect } from './window.testing.ts';

export const rowOf = (page: Page, text: string | RegExp) => page.getByRole('row').filter({ hasText: text });
export const chips = (page: Page) => page.getByRole('group', { name: 'Verdicts' }).getByRole('button');
export const inspector = (page: Page) => page.getByRole('region', { name: 'Selected row' });

export async function select(page: Page, text: string | RegExp) {
  await rowOf(page, text).first().getByRole('gridcell').nth(1).click();
}

export async function paste(page: Page, text: string) {
  await page.getByRole('tab', { name: 'Paste' }).click();
  await page.getByLabel('Rows to import').fill(text);
}

export async function importReady(page: Page, count: number) {
  await button(page, `Import ${count}…`).click();
  await confirm(page, `Import ${count}`);
  await expect(page.getByRole('dialog')).toBeHidden();
}
