// The import list as the window gets it.
import { expect, test } from 'vitest';
import { warningDiagnostic } from '../../electron/common/values/diagnostics.ts';
import { attributeStep } from '../../electron/common/values/path.ts';
import { resultView } from '../../electron/workbench/session/import-views.ts';
import { pageOn } from '../consent/page.testing.ts';
import { fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';

const rowFor = (id: string) => ({ type: 'fixture_thing', object: { kind: 'id', id } }) as const;

test('a note names the arguments that its warning is about', () => {
  const about = (summary: string, name: string) =>
    warningDiagnostic(summary, '', { path: [attributeStep(name)] });
  const diagnostics = [
    about('Argument could not be read', 'password'),
    about('Deprecated', 'zone'),
    about('Argument could not be read', 'token'),
  ];
  const result = {
    key: 1,
    row: rowFor('a'),
    shownId: 'a',
    status: 'clean',
    selected: true,
    diagnostics,
  } as const;
  expect(resultView(result, undefined, 0).note).toBe('password and token: Argument could not be read');
});

test('notes what an update changes, and checks nothing after writing import blocks until the list is used', async () => {
  const { folder, env, remote } = fixtureWorkspace(
    'resource "fixture_thing" "a" {\n  name  = "a"\n  value = "new"\n}\n',
  );
  for (const name of ['a', 'b']) remote.change(`${name}-1`, { name, value: 'old', size: 1 });
  const { call } = await pageOn([folder], {
    env: { ...env, XDG_CONFIG_HOME: temporaryFolder(), XDG_DATA_HOME: temporaryFolder() },
    pluginDirs: fixturePluginDirs,
  });
  const rows = async () => (await call.importList(undefined)).rows;
  const [updated] = await call.addImportRow({ ...rowFor('a-1'), address: 'fixture_thing.a' });
  const [spared] = await call.addImportRow(rowFor('b-1'));
  await call.checkImportRows([updated, spared]);
  expect(await rows()).toMatchObject([{ status: 'update', note: 'Changes value' }, { status: 'clean' }]);

  await call.selectImportRows({ keys: [spared], selected: false });
  await call.previewImport('config-only');
  expect(await call.commitImport(undefined)).toBe(1);
  const written = await rows();
  await call.endImportPreview(undefined);
  expect(await rows()).toEqual(written);

  await call.selectImportRows({ keys: [spared], selected: true });
  await call.previewImport('state');
  await call.commitImport(undefined);
  expect(await rows()).toMatchObject([{ status: 'written' }, { status: 'imported' }]);
});
