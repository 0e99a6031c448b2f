import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addedFolders, addFolder } from '../../electron/catalog/added-folders.ts';
import { receiptOf } from '../../electron/catalog/install/store.ts';
import { PLATFORM } from '../../electron/catalog/layouts.ts';
import { readProfiles } from '../../electron/catalog/profile-file.ts';
import { forgetBinary, rememberedBinaries } from '../../electron/catalog/remembered.ts';
import { SchemaFile } from '../../electron/catalog/schema-file.ts';
import { printJson } from '../../electron/common/json/json.ts';
import { readRows } from '../../electron/common/imports/rows/read.ts';
import { schemaByLayout } from '../../electron/plugin/schema-tables.ts';
import { openState, peekState } from '../../electron/state/store.ts';
import { readFacts } from '../../electron/workbench/live/observation-file.ts';
import { readPlanFile } from '../../electron/workbench/plan-file/read.ts';
import { openRecording } from '../../electron/workbench/recordings/open.ts';
import { SettingsFile } from '../../electron/workbench/session/settings.ts';
import { temporaryFolder } from '../support/folders.ts';
import { VERSION_1 } from './samples.ts';

const address = { host: 'registry.terraform.io', namespace: 'hashicorp', type: 'null' };

function copyOfSamples() {
  const root = temporaryFolder();
  fs.cpSync(VERSION_1, root, { recursive: true });
  const at = (...names) => path.join(root, ...names);
  return {
    at,
    env: { XDG_CONFIG_HOME: at('config'), XDG_DATA_HOME: at('data'), XDG_CACHE_HOME: at('cache') },
  };
}

test('every file of version 1 opens, and says what it said', async () => {
  const { at, env } = copyOfSamples();
  const { state, notices } = await peekState(at('workspace', 'terraform.tfstate'));
  expect([...state.objects.keys()].sort()).toEqual([
    'module.part.terraform_data.inner',
    'null_resource.renamed',
    'terraform_data.item[0]',
  ]);
  expect(printJson(state.objects.get('terraform_data.item[0]').attributes.json)).toContain(
    '9007199254740993',
  );
  expect([...state.outputs.keys()]).toEqual(['added']);
  expect(notices.map(({ summary }) => summary)).toEqual([
    'Unknown outcome: create of null_resource.earlier',
    'Recovered the state of an interrupted run',
    'Unknown outcome: create of null_resource.late',
  ]);
  expect(await rememberedBinaries(at('workspace'))).toMatchObject([
    { address, version: '3.2.4', preferred: true },
  ]);

  expect(await new SettingsFile(env).load()).toMatchObject({
    recent: [{ kind: 'folder', path: '/srv/network' }],
    trustedFolders: ['/srv/network'],
    openedBinaries: ['/opt/providers/terraform-provider-null'],
    allowedProviders: ['null'],
    allowedPaths: [{ from: '/srv/network', path: '/srv/modules', access: 'read' }],
    window: { maximized: true },
    preferences: { 'open blocks': [['/srv/network', 'null_resource.a']] },
  });
  expect(await addedFolders(env)).toEqual(['/opt/providers']);
  expect([...(await readProfiles(env)).values()]).toEqual([
    {
      variables: [
        { name: 'REGION', value: 'north' },
        { name: 'TOKEN', secret: true, encrypted: 'AAAA' },
      ],
      userAgent: 'sample',
      logLevel: 'debug',
    },
  ]);
  const store = at('data/provider-workbench/providers/registry.terraform.io/hashicorp/null/3.2.4');
  for (const ending of ['', '.json'])
    fs.renameSync(path.join(store, `PLATFORM${ending}`), path.join(store, PLATFORM + ending));
  expect(await receiptOf({ address, version: '3.2.4' }, env)).toMatchObject({ archiveHash: 'zh:00' });
  fs.writeFileSync(path.join(store, `${PLATFORM}.json`), '{"formatVersion":2}');
  await expect(receiptOf({ address, version: '3.2.4' }, env)).rejects.toThrow('newer');

  const entry = await SchemaFile.open(at('null.schema'));
  const { types } = schemaByLayout(entry.header.protocol, entry.header.layout, (part) =>
    entry.readPart(part),
  );
  expect([...types.resource.get('null_resource').block.attributes.keys()]).toEqual(['id', 'triggers']);
  await entry.close();
  expect((await readFacts(at('observations.json'))).get('resource null_resource').get('triggers')).toEqual({
    forcesReplacement: true,
  });

  const { log } = await openRecording(at('plan.pwbcalls'));
  expect(log.summaries().map(({ method }) => method)).toContain('planResourceChange');
  expect((await readPlanFile(at('plan.json'))).changes.map(({ action }) => action)).toContain(
    'delete-then-create',
  );
  expect(readRows(fs.readFileSync(at('rows.csv'))).rows).toMatchObject([
    { type: 'random_integer', name: 'dice' },
  ]);
});

const refusal = (work: Promise<unknown>) => work.then(() => '', String);

/** Each tries what would write the file, and gives what the user is told. */
const WRITERS = {
  'config/provider-workbench/settings.json': async ({ env }) => {
    const settings = new SettingsFile(env);
    await settings.update(() => ({ recent: [] }));
    return (await settings.problems())[0].summary;
  },
  'config/provider-workbench/provider-folders.json': ({ at, env }) => refusal(addFolder(at(), env)),
  'config/provider-workbench/launch-profiles.json': ({ env }) => refusal(readProfiles(env)),
  'workspace/.terraform/provider-workbench.json': ({ at }) =>
    refusal(forgetBinary({ folder: at('workspace') }, address)),
  'plan.pwbcalls': ({ at }) => refusal(openRecording(at('plan.pwbcalls'))),
  'workspace/terraform.tfstate.notices': async ({ at }) => {
    const store = await openState(at('workspace', 'terraform.tfstate'), { operation: 'apply' });
    await store.close();
    return store.notices[0].detail;
  },
};

test.for(Object.entries(WRITERS))(
  'a newer or damaged %s is named as such, and kept',
  async ([name, write]) => {
    for (const [words, spoil] of [
      [/newer/, (text) => text.replace(/("formatVersion": ?)1/, '$12')],
      [/damaged|incomplete/, (text) => text.slice(0, -20)],
    ] as const) {
      const samples = copyOfSamples();
      const file = samples.at(name);
      const text = spoil(fs.readFileSync(file, 'utf8'));
      fs.writeFileSync(file, text);
      expect(await write(samples)).toMatch(words);
      const beside = fs
        .readdirSync(path.dirname(file), { withFileTypes: true })
        .filter((entry) => entry.isFile());
      expect(
        beside.map((entry) => fs.readFileSync(path.join(path.dirname(file), entry.name), 'utf8')),
      ).toContain(text);
    }
  },
);
