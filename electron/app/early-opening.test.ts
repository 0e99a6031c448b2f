import { expect, test, vi } from 'vitest';
import { openingEarly } from './early-opening.ts';

const paths = ['/absent/terraform-provider-a'];
const opened = { provider: 'a' };

async function starting(open, given = paths) {
  const unopened = [...given];
  const handlers = {
    launch: async () => ({ paths: unopened.splice(0), problems: [] }),
    open: vi.fn(open),
    schemaSummaries: vi.fn(),
  };
  return { handlers, page: await openingEarly(handlers, given, 10) };
}

test('what opens quickly comes with the launch, once, and is indexed', async () => {
  const { handlers, page } = await starting(async () => opened);
  expect(await page.launch()).toMatchObject({ paths: [], justOpened: opened });
  expect(await page.launch()).not.toHaveProperty('justOpened');
  expect(handlers.schemaSummaries).toHaveBeenCalledOnce();
});

test('the page takes over what opens slowly, without a second attempt', async () => {
  let finish;
  const { handlers, page } = await starting(() => new Promise((resolve) => (finish = resolve)));
  const joined = page.open((await page.launch()).paths);
  finish(opened);
  expect(await joined).toBe(opened);
  expect(handlers.open).toHaveBeenCalledOnce();
});

test('a failure reaches the page, which can try again', async () => {
  const { handlers, page } = await starting(() => Promise.reject(new Error('Not a provider')));
  await expect(page.open((await page.launch()).paths)).rejects.toThrow('Not a provider');
  handlers.open.mockResolvedValue(opened);
  expect(await page.open(paths)).toBe(opened);
});

test('other files are left for the page to sort', async () => {
  const { handlers } = await starting(async () => opened, [...paths, '/absent/plan.json']);
  expect(handlers.open).not.toHaveBeenCalled();
});
