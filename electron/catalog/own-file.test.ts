import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { addedFolders } from './added-folders.ts';
import { readProfiles } from './profile-file.ts';
import { rememberedBinaries } from './remembered.ts';

test('windows that save profiles, folders and binaries at once all keep theirs', async () => {
  const workspace = temporaryFolder();
  const env = { XDG_CONFIG_HOME: temporaryFolder() };
  const windows = [];
  for (const type of ['a', 'b', 'c']) {
    // Each has modules of its own, as a process would.
    vi.resetModules();
    const { addFolder } = await import('./added-folders.ts');
    const { LaunchProfiles } = await import('./launch-profiles.ts');
    const { rememberBinary } = await import('./remembered.ts');
    const address = { host: 'example.test', namespace: 'one', type };
    windows.push(() => [
      addFolder(temporaryFolder(), env),
      new LaunchProfiles(env).save(address, { variables: [{ name: 'A', value: type }] }),
      rememberBinary({ folder: workspace }, { address, path: `/bin/${type}`, origin: 'remembered' }),
    ]);
  }
  await Promise.all(windows.flatMap((save) => save()));
  const saved = [
    await addedFolders(env),
    [...(await readProfiles(env))],
    await rememberedBinaries(workspace),
  ];
  expect(saved.map(({ length }) => length)).toEqual([3, 3, 3]);
});
