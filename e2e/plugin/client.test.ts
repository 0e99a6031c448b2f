import { X509Certificate } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { emptyBlockValue } from '../../electron/common/schema/block-values.ts';
import { configFromPlain } from '../../electron/library/config.ts';
import { clientCertificate } from '../../electron/plugin/process/certificate.ts';
import { indexSchema, schemaBytes } from '../../electron/plugin/schema-index.ts';
import { startProvider } from '../../electron/plugin/start.ts';
import { fixtureBinary, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary } from '../support/lab.ts';
import { runningProcesses, shellScript } from './processes.testing.ts';

async function start(path, options = {}) {
  const provider = await startProvider({ path, cwd: temporaryFolder(), env: labEnv(), ...options });
  onTestFinished(() => provider.close());
  return provider;
}

async function startFixture({ env = {}, ...options } = {}) {
  const workspace = fixtureWorkspace('');
  const provider = await start(fixtureBinary(), { env: { ...workspace.env, ...env }, ...options });
  expect(await provider.configure({ config: emptyBlockValue(provider.schema.provider.block) })).toEqual({
    diagnostics: [],
  });
  const { block } = provider.schema.types.data.get('fixture_lookup');
  const lookUp = (settings, callOptions) =>
    provider.readDataSource(
      { typeName: 'fixture_lookup', config: configFromPlain({ name: 'a', ...settings }, block) },
      callOptions,
    );
  return { provider, lookUp, remote: workspace.remote };
}

test('our certificate is signed by its own key', () => {
  const certificate = new X509Certificate(clientCertificate().cert);
  expect(certificate.verify(certificate.publicKey)).toBe(true);
});

test('a schema larger than the default message limit loads, and can be indexed again from its bytes', async () => {
  const { schema } = await start(providerBinary('aws'));
  const bytes = schemaBytes(schema);
  expect(bytes.schemas.length).toBeGreaterThan(4 * 1024 * 1024);
  const again = indexSchema(bytes);
  expect([...again.types.resource.keys()]).toEqual([...schema.types.resource.keys()].sort());
  expect(again.types.resource.get('aws_ssm_parameter').block.attributes.get('value_wo').writeOnly).toBe(true);
  expect(again.identities.get('aws_iam_user').attributes.get('name').requiredForImport).toBe(true);

  // A recursive schema repeats a few blocks, which are decoded once each.
  const within = (block) => [block, ...[...block.blocks.values()].flatMap((child) => within(child.block))];
  const blocks = within(again.types.resource.get('aws_wafv2_web_acl_rule').block);
  expect(new Set(blocks).size).toBeLessThan(blocks.length / 10);
});

test('a provider that logs at trace level is drained, and is quiet unless asked', async () => {
  const printed = async (env) => {
    let length = 0;
    const tap = {
      begin: () => undefined,
      connected: () => undefined,
      output: (text) => (length += text.length),
    };
    const provider = await start(providerBinary('random'), { env: { ...labEnv(), ...env }, tap });
    const config = emptyBlockValue(provider.schema.types.resource.get('random_pet').block);
    for (let call = 0; call < 100; call++)
      await provider.validateResourceConfig({ typeName: 'random_pet', config });
    await provider.close();
    return length;
  };
  expect(await printed({ TF_LOG_SDK: 'trace' })).toBeGreaterThan(200_000);
  expect(await printed({})).toBeLessThan(5000);
});

test('a provider that ignores the request to shut down is killed', async () => {
  const provider = await start(shellScript(`'${providerBinary('random')}'; sleep 60`));
  await provider.close();
  expect(runningProcesses({ group: provider.pid })).toEqual([]);
  await expect(provider.getMetadata({})).rejects.toThrow('The provider is closed');
});

test.each([
  ['1', 0],
  ['0', 1],
])(
  'given a schema, the schema call is made only if the provider needs it (optional: %s)',
  async (optional, calls) => {
    const env = { FIXTURE_SCHEMA_CALL_OPTIONAL: optional };
    const { schema } = (await startFixture({ env })).provider;
    const { provider, remote } = await startFixture({ env, schema });
    expect(provider.schema).toBe(schema);
    expect(remote.calls('schema')).toHaveLength(calls);
  },
);

test('a crash fails every running call with the panic, and later ones too', async () => {
  const { provider, lookUp } = await startFixture();
  const outcomes = await Promise.allSettled([lookUp({ on_read: 'hang' }), lookUp({ on_read: 'crash' })]);
  for (const { reason } of outcomes) {
    expect(reason.message).toMatch(
      /crashed.*status 2 during the ReadDataSource call\.\n\npanic: the fixture/,
    );
  }
  await provider.exited;
  expect(provider.alive).toBe(false);
  await expect(lookUp({})).rejects.toThrow(/before the ReadDataSource call.*panic/s);
  await provider.stop();
});

test('stopping makes a running call answer', async () => {
  const { provider, lookUp, remote } = await startFixture();
  const running = lookUp({ on_read: 'hang' });
  await expect.poll(() => remote.calls('read_data'), { timeout: 20_000 }).toHaveLength(1);
  await provider.stop();
  expect((await running).diagnostics).toMatchObject([{ summary: 'Fixture read stopped' }]);
  expect(provider.alive).toBe(false);
});

test('one signal cancels many calls, and the provider carries on', async () => {
  const { lookUp } = await startFixture();
  const controller = new AbortController();
  const calls = Array.from({ length: 30 }, () =>
    lookUp({ on_read: 'hang_forever' }, { signal: controller.signal }),
  );
  controller.abort();
  for (const { reason } of await Promise.allSettled(calls)) expect(reason.message).toMatch(/^Cancelled/);
  expect((await lookUp({})).diagnostics).toEqual([]);
});
