import { expect, test, vi } from 'vitest';
import { CallLog } from '../../calls/call-log.ts';
import { CallFeed } from './feed.ts';

test('a screen is told once that there is news, and then only what changed, in pages', async () => {
  const log = new CallLog({ calls: 1500 });
  const capture = log.open({ provider: 'a/b' });
  const begin = () => capture.begin({ method: 'getMetadata', protocol: 6 });
  const announce = vi.fn();
  const feed = new CallFeed(log, () => false, announce);
  const nextBatch = () => new Promise<void>((resolve) => log.onChange(resolve));

  const calls = Array.from({ length: 1200 }, begin);
  await nextBatch();
  begin();
  await nextBatch();
  expect(announce).toHaveBeenCalledTimes(1);
  const pages = [await feed.updates(), await feed.updates()];
  expect(pages.map(({ rows, hasMore }) => [rows.length, hasMore])).toEqual([
    [1000, true],
    [201, false],
  ]);

  calls[4]?.end();
  expect((await feed.updates()).rows).toMatchObject([{ id: 5, status: 'answered' }]);
  Array.from({ length: 300 }, begin);
  const { removed, dropped } = await feed.updates();
  expect(dropped).toBeGreaterThan(0);
  expect(removed).toEqual(Array.from({ length: dropped }, (_, index) => index + 1));

  feed.close();
  await nextBatch();
  expect(announce).toHaveBeenCalledTimes(1);
});
