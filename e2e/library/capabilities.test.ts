import { describe, expect, onTestFinished, test } from 'vitest';
import { openProvider, unknown } from '../../electron/index.ts';
import { fixtureBinary, fixtureProtocols, fixtureWorkspace } from '../support/fixture.ts';
import { labEnv, providerBinary } from '../support/lab.ts';

async function opened(binary, env) {
  const provider = await openProvider(binary, { env });
  onTestFinished(() => provider.close());
  return provider;
}

describe.each(fixtureProtocols)('protocol %i', (protocol) => {
  test('each call that can be deferred is, if its request allows it', async () => {
    const { env, remote } = fixtureWorkspace('', protocol);
    const provider = await opened(fixtureBinary(protocol), { ...env, FIXTURE_SCHEMA_WARNING: '1' });
    expect((await provider.getProviderSchema()).diagnostics).toMatchObject([{ severity: 'warning' }]);
    const clientCapabilities = { deferralAllowed: true };
    await provider.configureProvider({
      config: { region: unknown, on_configure: 'defer' },
      terraformVersion: '1.99.0',
      clientCapabilities,
    });
    expect(remote.calls('configure')).toMatchObject([{ client: '1.99.0' }]);

    const thing = { typeName: 'fixture_thing', config: { name: 'a' } };
    remote.change('old-1', { name: 'old' });
    const imported = await provider.importObject({
      ...thing,
      id: 'old-1',
      providerMeta: { module_name: 'm' },
    });
    expect(remote.calls('read')).toMatchObject([{ meta: 'm' }]);
    const requests = {
      planResourceChange: thing,
      importResourceState: { ...thing, id: 'old-1' },
      readResource: { ...thing, currentState: imported.state, private: imported.private },
      readDataSource: { ...thing, typeName: 'fixture_lookup' },
      openEphemeralResource: { ...thing, typeName: 'fixture_lease' },
      planAction: { ...thing, actionType: 'fixture_notify' },
    };
    for (const [name, request] of Object.entries(requests)) {
      expect(await provider[name](request), name).not.toHaveProperty('deferred');
      expect((await provider[name]({ ...request, clientCapabilities })).deferred, name).toEqual({
        reason: 'provider-config-unknown',
      });
    }

    const plan = await provider.planResourceChange({ ...thing, clientCapabilities });
    await expect(provider.applyResourceChange({ ...thing, ...plan })).rejects.toThrow('deferred');
    expect(remote.calls('create')).toEqual([]);
    await expect(
      provider.planResourceChange({ ...thing, config: { name: 'a', on_plan: 'defer' } }),
    ).rejects.toThrow('deferring is not allowed');
    await expect(
      provider.planResourceChange({ ...thing, clientCapabilities: { deferral_allowed: true } }),
    ).rejects.toThrow('Did you mean "deferralAllowed"?');
  });
});

test('a real provider refuses a write-only value to a client that disowns them', async () => {
  const provider = await opened(providerBinary('vault'), labEnv());
  const request = {
    typeName: 'vault_kv_secret_v2',
    config: { mount: 'kv', name: 'a', data_json_wo: '{}', data_json_wo_version: 1 },
  };
  expect((await provider.validateResourceConfig(request)).diagnostics).toEqual([]);
  const clientCapabilities = { writeOnlyAttributesAllowed: false };
  expect(
    (await provider.validateResourceConfig({ ...request, clientCapabilities })).diagnostics,
  ).toMatchObject([{ severity: 'error', path: ['data_json_wo'] }]);
});
