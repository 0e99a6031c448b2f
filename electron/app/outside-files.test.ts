import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { OutsideFiles } from './outside-files.ts';

test('files wait for the page, and those of one drop stay together', async () => {
  const [files, drops] = [new OutsideFiles(), []];
  files.add('/early');
  await setTimeout();
  files.openWith((drop) => drops.push(drop));
  files.add('/a');
  files.add('/b');
  await setTimeout();
  expect(drops).toEqual([['/early'], ['/a', '/b']]);
});
