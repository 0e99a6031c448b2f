import { soak } from './soak.ts';
import { expect, test } from './window.testing.ts';

test('rounds of edit, plan and apply leave no descriptor and no process behind', async ({}) => {
  const [early, late] = await soak([3, 12]);
  expect(late).toMatchObject({ processes: early.processes, descriptors: early.descriptors });
});
