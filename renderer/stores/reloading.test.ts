import { expect, test } from 'vitest';
import { reloading } from './reloading.ts';
import { resetWorkspaceStores } from './workspace-store.ts';

test('a reload counts although a later one has begun, unless that has ended or the workspace was left', async () => {
  const answers: ((loaded: string) => void)[] = [];
  const shown: string[] = [];
  const reload = reloading<string>(
    () => new Promise((resolve) => answers.push(resolve)),
    (loaded) => shown.push(loaded),
  );
  const reloads = [reload(), reload(), reload(), reload()];
  for (const [index, loaded] of [
    [0, 'applied'],
    [2, 'newer'],
    [1, 'older'],
  ] as const) {
    answers[index](loaded);
    await reloads[index];
  }
  resetWorkspaceStores();
  answers[3]('of the last workspace');
  await reloads[3];
  expect(shown).toEqual(['applied', 'newer']);
});
