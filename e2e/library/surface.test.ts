// What the library promises for good. A name may be added here, but none may change or go.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as library from '../../electron/index.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { fixtureBinary, fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';
import { compile } from './consumer.testing.ts';

const words = (text: string) => text.split(' ').filter(Boolean).sort();
const read = (file) => fs.readFileSync(path.join(projectRoot, file), 'utf8');

const VALUES = words('Decimal WorkbenchError openProvider openWorkspace readProviderSchema unknown');

const DOCUMENTED = 'description descriptionKind deprecated deprecationMessage';

/** Each type with its members. coverage.test.ts holds `Provider` to the protocol's. */
const TYPES = {
  ApplyOptions: 'signal parallelism onProgress',
  ApplyResult: 'counts outputs cancelled diagnostics',
  AttributePath: '',
  AttributeSchema: `type nestedType required optional computed sensitive writeOnly ${DOCUMENTED}`,
  Attributes: '',
  BlockSchema: `attributes blockTypes ${DOCUMENTED}`,
  CallOptions: 'signal',
  Deferrable: 'deferred',
  Diagnostic: 'severity summary detail path address location',
  FunctionParameter: 'name type allowNull allowUnknown description descriptionKind',
  FunctionSchema:
    'summary description descriptionKind deprecationMessage parameters variadicParameter returnType',
  Given: '',
  IdentitySchema: 'version attributes',
  ImportOptions: 'signal parallelism configOnly dryRun',
  ImportResult: 'rows files',
  ImportRow: 'type name address provider id identity',
  ImportRowResult: 'verdict address configuration change diagnostics',
  ImportedObject: 'typeName state private identity',
  Input: '',
  InputAttributes: '',
  Numeric: '',
  OpenProviderOptions: 'cwd env signal startTimeoutMs',
  OpenWorkspaceOptions: 'pluginDirs env variableFiles variables cache',
  OutputChange: 'name action before after sensitive',
  Plan: 'hasChanges changes drift outputChanges diagnostics',
  PlanOptions: 'mode replace targets signal parallelism onProgress',
  Planned: '',
  Progress: 'address deposed step status',
  Provider: '',
  ProviderSchema:
    'provider providerMeta serverCapabilities resourceSchemas dataSourceSchemas ephemeralResourceSchemas ' +
    'listResourceSchemas actionSchemas stateStoreSchemas functions',
  ProviderTypes: 'provider resources dataSources ephemeralResources listResources actions functions',
  ReadProviderSchemaOptions: 'cwd env signal startTimeoutMs cache',
  ResourceChange: 'address deposed previousAddress importing action before after sensitivePaths replacePaths',
  Schema: 'version block',
  ServerCapabilities: 'planDestroy getProviderSchemaOptional moveResourceState generateResourceConfig',
  TypeDescription: '',
  TypedProvider: '',
  Value: '',
  WithDiagnostics: 'diagnostics',
  Workspace: 'validate plan apply import close',
};

test('these are the exports, and each is documented', () => {
  const names = [...VALUES, ...Object.keys(TYPES)].sort();
  const lists = read('dist/types/index.d.ts').match(/(?<=\{).*?(?=\})/gs);
  expect(Object.keys(library).sort()).toEqual(VALUES);
  expect(words(lists.join(' ').replaceAll(/\btype\b|,/g, ' '))).toEqual(names);
  expect(names.filter((name) => !read('docs/library.md').includes(`\`${name}\``))).toEqual([]);
});

test('the types have these members, and a library built on ours can name what it gets', async () => {
  const members = Object.entries(TYPES)
    .filter(([, names]) => names)
    .map(
      ([type, names]) =>
        `export const ${type}: Record<Keys<pwb.${type}>, 0> = { ${words(names).join(': 0, ')}: 0 };`,
    );
  const provider = await library.openProvider(fixtureBinary(), { env: fixtureWorkspace('').env });
  await provider.close();
  const responses = Object.keys(provider)
    .filter((name) => typeof provider[name] === 'function')
    .map(
      (name) =>
        `export const ${name} = (provider: pwb.Provider) => provider.${name}(...([] as never as [never]));`,
    )
    .map((line) => line.replace(/close\(.*\)/, 'close()'));
  const program = `
    import * as pwb from 'provider-workbench';
    type Keys<Shape> = Shape extends unknown ? keyof Shape : never;
    export const kept = (error: pwb.WorkbenchError) => [error.result?.newState?.id, error.result?.counts?.added];
    export const nested = ({ block }: pwb.Schema) => [block.blockTypes, block.attributes.a?.nestedType] as const;
    export const parts = (schema: pwb.ProviderSchema) => [schema.serverCapabilities, schema.functions.a?.parameters] as const;
    ${[...members, ...responses].join('\n')}`;
  expect(await compile({ 'main.ts': program }, { declaration: true })).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test('no internal module is declared', () => {
  const declared = fs.readdirSync(path.join(projectRoot, 'dist/types'), { recursive: true });
  expect(declared.filter((file) => !/^(index\.d\.ts|library)/.test(file))).toEqual([]);
});

test('results carry no member that their types lack', async () => {
  const { folder, env } = fixtureWorkspace(
    'resource "fixture_thing" "a" { name = "a" }\noutput "a" { value = 1 }',
  );
  const schema = await library.readProviderSchema(fixtureBinary(), { env });
  const workspace = await library.openWorkspace(folder, { env, pluginDirs: fixturePluginDirs });
  onTestFinished(() => workspace.close());
  const plan = await workspace.plan();
  const { block } = schema.resourceSchemas.fixture_thing;
  const samples = {
    ProviderSchema: schema,
    ServerCapabilities: schema.serverCapabilities,
    BlockSchema: block,
    AttributeSchema: block.attributes.name,
    FunctionSchema: schema.functions.join,
    Workspace: workspace,
    Plan: plan,
    ResourceChange: plan.changes[0],
    OutputChange: plan.outputChanges[0],
    ApplyResult: await workspace.apply(plan),
  };
  for (const [type, sample] of Object.entries(samples))
    expect(words(TYPES[type]), type).toEqual(expect.arrayContaining(Object.keys(sample)));
});
