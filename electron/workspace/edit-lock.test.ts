import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { Documents } from './documents.ts';

test('of windows that save over one text at once, exactly one succeeds', async () => {
  const folder = temporaryFolder({ 'main.tf': '', '.main.tf.editing': '' });
  const windows = [0, 1, 2].map(() => new Documents({ folder }));
  for (let round = 0; round < 10; round++) {
    const seen = await Promise.all(windows.map((documents) => documents.read()));
    const texts = windows.map((_, index) => `# ${round} ${index}\n`);
    const saves = await Promise.allSettled(
      windows.map((documents, index) =>
        documents.save(
          { name: 'main.tf', text: texts[index], revision: texts[index] },
          seen[index][0].revision,
        ),
      ),
    );
    const saved = texts.filter((_, index) => saves[index].status === 'fulfilled');
    expect(saved).toEqual([fs.readFileSync(path.join(folder, 'main.tf'), 'utf8')]);
  }
  expect(fs.readdirSync(folder)).toEqual(['main.tf']);
});
