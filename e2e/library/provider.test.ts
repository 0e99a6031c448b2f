import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Decimal, openProvider, unknown, WorkbenchError } from '../../electron/index.ts';
import { fixtureBinary, fixtureProtocols, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary } from '../support/lab.ts';

async function collect(events) {
  const all = [];
  for await (const event of events) all.push(event);
  return all;
}

async function create(provider, typeName, config) {
  const request = { typeName, config };
  return provider.applyResourceChange({ ...request, ...(await provider.planResourceChange(request)) });
}

describe.each(fixtureProtocols)('protocol %i', (protocol) => {
  const { env, remote } = fixtureWorkspace('', protocol);
  const typeName = 'fixture_thing';
  let provider;
  beforeAll(async () => {
    provider = await openProvider(fixtureBinary(protocol), { env });
    expect(await provider.validateProviderConfig()).toEqual({ diagnostics: [] });
    await provider.configureProvider({ config: { region: 'north' } });
  });
  afterAll(() => provider.close());

  test('schemas and metadata agree', async () => {
    const [schema, metadata] = [await provider.getProviderSchema(), await provider.getMetadata()];
    expect(provider.protocol).toBe(protocol);
    expect(Object.keys(schema.resourceSchemas)).toEqual(metadata.resources);
    expect(Object.keys(schema.stateStoreSchemas)).toEqual(metadata.stateStores);
    expect(schema.serverCapabilities).toEqual(metadata.serverCapabilities);
    expect(schema.resourceSchemas[typeName].block.attributes).toMatchObject({
      tags: { type: ['map', 'string'] },
      password_wo: { writeOnly: true },
    });
    expect(schema.actionSchemas.fixture_notify.block.attributes.name.required).toBe(true);
    expect((await provider.getFunctions()).functions).toEqual({ ...schema.functions });
    expect((await provider.getResourceIdentitySchemas()).identitySchemas[typeName].attributes.id.type).toBe(
      'string',
    );
  });

  test('an object is created, read, updated and destroyed', async () => {
    const tags = JSON.parse('{"__proto__":"kept"}');
    const config = {
      name: 'life',
      tags,
      data: { big: 2n ** 70n, fine: new Decimal('0.1234567890123456789012') },
    };
    const created = await create(provider, typeName, config);
    expect(created.newState).toMatchObject({ data: config.data, region: 'north' });
    expect(Object.entries(created.newState.tags)).toEqual([['__proto__', 'kept']]);

    const read = await provider.readResource({
      typeName,
      currentState: created.newState,
      private: created.private,
      currentIdentity: created.newIdentity,
      providerMeta: { module_name: 'mine' },
    });
    expect(remote.calls('read').at(-1)).toMatchObject({ meta: 'mine', identity: created.newState.id });
    const priorOf = (answer) => ({
      typeName,
      priorState: answer.newState,
      priorPrivate: answer.private,
      priorIdentity: answer.newIdentity,
    });
    expect((await provider.planResourceChange({ ...priorOf(read), config })).plannedState).toEqual(
      read.newState,
    );
    const replacing = await provider.planResourceChange({
      ...priorOf(read),
      config: { ...config, trigger: unknown },
    });
    expect(replacing.requiresReplace).toContainEqual(['trigger']);

    const change = async (request) =>
      provider.applyResourceChange({ ...request, ...(await provider.planResourceChange(request)) });
    const updated = await change({ ...priorOf(read), config: { ...config, value: 'new' } });
    expect(updated.newState).toMatchObject({ id: created.newState.id, value: 'new' });
    expect((await change({ ...priorOf(updated), config: null })).newState).toBeNull();
    expect(remote.ids()).not.toContain(created.newState.id);
  });

  test('blocks of every nesting mode go in and come out', async () => {
    const member = { key: 'k' };
    const blocks = {
      single: member,
      group: member,
      list: [member],
      set: [member],
      map: { a: member },
      dynamic_list: [{ data: 1 }, { data: ['x'] }],
    };
    const { newState } = await create(provider, 'fixture_blocks', { name: 'blocks', ...blocks });
    expect(newState).toMatchObject({ ...blocks, limited: [], dynamic_single: null });
  });

  test('a failed apply rejects with the object that it made', async () => {
    const error = await create(provider, typeName, { name: 'half', on_create: 'error_with_state' }).catch(
      (thrown) => thrown,
    );
    expect(error).toBeInstanceOf(WorkbenchError);
    expect(error.diagnostics).toMatchObject([{ summary: 'Fixture create failed', path: ['on_create'] }]);
    expect(remote.ids()).toContain(error.result.newState.id);
  });

  test('objects are listed up to the limit, imported, and turned into configuration', async () => {
    for (const name of ['found-1', 'found-2', 'found-3']) await create(provider, typeName, { name });
    const query = { typeName, config: { prefix: 'found' }, includeResourceObject: true, limit: 2 };
    expect(await provider.validateListResourceConfig(query)).toEqual({ diagnostics: [] });
    const found = await collect(provider.listResource(query));
    expect(found.map(({ resourceObject }) => resourceObject.name)).toEqual(['found-1', 'found-2']);
    await expect(collect(provider.listResource({ ...query, limit: 0 }))).rejects.toThrow('Invalid limit');

    const { state } = await provider.importObject({ typeName, identity: found[0].identity });
    expect((await provider.generateResourceConfig({ typeName, state })).config).toMatchObject({
      id: null,
      name: 'found-1',
    });
    expect((await provider.importResourceState({ typeName, id: 'a,b' })).importedResources).toHaveLength(2);
    await expect(provider.importObject({ typeName, id: 'a,b' })).rejects.toThrow('more than one');
    await expect(provider.importObject({ typeName, id: 'absent' })).rejects.toThrow(
      'no fixture_thing with the id "absent"',
    );
  });

  test('stored state is upgraded and moved', async () => {
    const old = { typeName: 'fixture_versioned', version: 0 };
    const { upgradedState } = await provider.upgradeResourceState({
      ...old,
      rawState: { flatmap: { label_v0: 'x' } },
    });
    expect(upgradedState.label_v1).toBe('x, upgraded from 0');
    const { upgradedIdentity } = await provider.upgradeResourceIdentity({
      ...old,
      rawIdentity: { json: '{"id_v0":"i"}' },
    });
    expect(upgradedIdentity).toEqual({ id_v1: 'i' });

    const source = await create(provider, 'fixture_plain', { name: 'mover' });
    const moved = await provider.moveResourceState({
      sourceProviderAddress: 'example.test/pwb/fixture',
      sourceTypeName: 'fixture_plain',
      sourceSchemaVersion: 0,
      sourceState: { json: JSON.stringify(source.newState) },
      sourcePrivate: source.private,
      targetTypeName: typeName,
    });
    expect(moved).toMatchObject({ targetState: source.newState, targetIdentity: { id: source.newState.id } });
  });

  test('a data source takes and gives more than four megabytes', async () => {
    const request = { typeName: 'fixture_lookup', config: { name: 'a', input: 'x'.repeat(5_000_000) } };
    expect(await provider.validateDataResourceConfig(request)).toEqual({ diagnostics: [] });
    expect((await provider.readDataSource(request)).state.output).toHaveLength(5_000_000);
  });

  test('an ephemeral resource is opened, renewed and closed', async () => {
    const request = { typeName: 'fixture_lease', config: { name: 'a', renew_ms: 1000 } };
    expect(await provider.validateEphemeralResourceConfig(request)).toEqual({ diagnostics: [] });
    const opened = await provider.openEphemeralResource(request);
    expect(opened).toMatchObject({ result: { token: 'token-a-1' }, renewAt: expect.any(Date) });
    const renewed = await provider.renewEphemeralResource({ ...request, ...opened });
    expect(await provider.closeEphemeralResource({ ...request, ...renewed })).toEqual({ diagnostics: [] });
  });

  test('functions take their arguments by type', async () => {
    const call = async (name, ...given) => (await provider.callFunction({ name, arguments: given })).result;
    expect(await call('join', '-', 'a', 1)).toBe('a-1');
    expect(await call('join', '-', unknown)).toBe(unknown);
    expect(await call('echo', [1, 'a', null, unknown])).toEqual([1, 'a', null, unknown]);
    await expect(call('join', '')).rejects.toMatchObject({
      diagnostics: [{ detail: 'It must not be empty.', path: [0] }],
    });
    await expect(call('join', '-', null)).rejects.toThrow('must not be null');
    await expect(call('echo', 1, 2)).rejects.toThrow('takes 1 argument, not 2');
    await expect(call('absent')).rejects.toThrow('no function named "absent"');
  });

  test('an action reports progress, and fails unless it completes', async () => {
    const request = (config) => ({
      actionType: 'fixture_notify',
      config: { name: 'a', steps: 1, ...config },
    });
    expect(await provider.validateActionConfig(request())).toEqual({ diagnostics: [] });
    expect(await provider.planAction(request())).toEqual({ diagnostics: [] });
    expect(await collect(provider.invokeAction(request()))).toEqual([
      { type: 'progress', message: 'step 1' },
      { type: 'completed', diagnostics: [] },
    ]);
    await expect(collect(provider.invokeAction(request({ on_invoke: 'error' })))).rejects.toThrow(
      'invoke failed',
    );
    await expect(collect(provider.invokeAction(request({ on_invoke: 'incomplete' })))).rejects.toThrow(
      'did not complete',
    );
  });

  test('a signal ends a call or a stream with its reason', async () => {
    const hanging = { typeName: 'fixture_lookup', config: { name: 'a', on_read: 'hang_forever' } };
    await expect(provider.readDataSource(hanging, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject(
      { name: 'TimeoutError' },
    );
    const action = { actionType: 'fixture_notify', config: { name: 'a', on_invoke: 'hang_forever' } };
    await expect(
      collect(provider.invokeAction(action, { signal: AbortSignal.timeout(20) })),
    ).rejects.toMatchObject({ name: 'TimeoutError' });
    await expect(provider.getMetadata({ signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
  });

  test('slips are named', async () => {
    const misspelt = { typeName, config: { nmae: 'a' } };
    expect((await provider.validateResourceConfig(misspelt)).diagnostics).toMatchObject([
      { severity: 'error', path: ['nmae'] },
    ]);
    await expect(provider.planResourceChange(misspelt)).rejects.toThrow(
      'config.nmae: there is no such attribute',
    );
    await expect(provider.planResourceChange({ typeName: 'fixture_thin' })).rejects.toThrow(
      'no resource type named "fixture_thin"',
    );
    await expect(provider.applyResourceChange({ typeName, config: { name: 'a' } })).rejects.toThrow(
      'plannedState',
    );
    await expect(provider.configureProvider({ region: 'south' })).rejects.toThrow(
      'settings go in { config }',
    );
    await expect(provider.planResourceChange({ typeName, priorstate: {} })).rejects.toThrow('"priorState"?');
    await expect(provider.planResourceChange({ typeName, currentState: {} })).rejects.toThrow(
      'as priorState',
    );
    await expect(provider.getMetadata({ timeout: 1 })).rejects.toThrow('options.timeout: there is no such');
    await expect(provider.readResource({ typeName, currentState: {}, private: 'e30=' })).rejects.toThrow(
      'request.private: a Uint8Array is required',
    );
    await expect(provider.upgradeResourceState({ typeName, rawState: { json: '{}' } })).rejects.toThrow(
      'request.version: a whole number is required',
    );
    await expect(openProvider(undefined)).rejects.toThrow('path: a string');
  });

  test('every call rejects a malformed request with a WorkbenchError', async () => {
    const takesRequest = (name) =>
      typeof provider[name] === 'function' && !/^(get(?!States)|stop|close$)|Provider/.test(name);
    for (const name of Object.keys(provider).filter(takesRequest)) {
      for (const request of [undefined, null, typeName, {}, { typeName: 1 }, { typeName, confg: {} }]) {
        const answer = provider[name](request);
        const error = await (Symbol.asyncIterator in answer ? collect(answer) : answer).catch(
          (thrown) => thrown,
        );
        expect.soft(error, `${name}(${JSON.stringify(request)})`).toBeInstanceOf(WorkbenchError);
      }
    }
  });
});

async function opened(binary, env = labEnv()) {
  const provider = await openProvider(binary, { env, cwd: temporaryFolder() });
  onTestFinished(() => provider.close());
  await provider.configureProvider();
  return provider;
}

test('a state store keeps a state of several chunks', async () => {
  const provider = await opened(fixtureBinary(6));
  const store = { typeName: 'fixture_store', config: { folder: temporaryFolder() } };
  const state = { typeName: store.typeName, stateId: 'default' };
  const bytes = Buffer.from('0123456789'.repeat(300));
  expect(await provider.validateStateStoreConfig(store)).toEqual({ diagnostics: [] });
  expect((await provider.configureStateStore(store)).chunkSize).toBe(1024);
  const { lockId } = await provider.lockState({ ...state, operation: 'apply' });
  await provider.writeStateBytes({ ...state, bytes });
  await provider.unlockState({ ...state, lockId });
  const chunks = await collect(provider.readStateBytes(state));
  expect(Buffer.concat(chunks.map((chunk) => chunk.bytes))).toEqual(bytes);
  expect(chunks.at(-1)).toMatchObject({ totalLength: 3000, range: { start: 2048, end: 2999 } });
  expect((await provider.getStates(store)).stateIds).toEqual(['default']);
  await provider.deleteState(state);
  expect((await provider.getStates(store)).stateIds).toEqual([]);
});

test('a crash in the middle of a stream shows the panic', async () => {
  const provider = await opened(fixtureBinary(6));
  const events = provider.invokeAction({
    actionType: 'fixture_notify',
    config: { name: 'a', on_invoke: 'crash' },
  });
  await expect(collect(events)).rejects.toThrow(/crashed.*panic/s);
});

test('an imported integer keeps every digit', async () => {
  const provider = await opened(providerBinary('random'));
  const { state } = await provider.importObject({
    typeName: 'random_integer',
    id: '9007199254740993,1,9223372036854775807',
  });
  expect(state).toMatchObject({ result: 9007199254740993n, min: 1, max: 9223372036854775807n });
});

test('an old provider works, and names the calls that it lacks', async () => {
  const provider = await opened(providerBinary('random', '3.1.0'));
  expect((await create(provider, 'random_pet', { length: 3 })).newState.id).toMatch(/^\w+-\w+-\w+$/);
  await expect(provider.getMetadata()).rejects.toThrow('does not implement GetMetadata');
  await expect(provider.callFunction({ name: 'any' })).rejects.toThrow('no function named "any"');
  expect(await provider.stopProvider()).toEqual({ diagnostics: [] });
});

test('a list of mixed types comes back from a real function', async () => {
  const provider = await openProvider(providerBinary('kubernetes'), { env: labEnv() });
  onTestFinished(() => provider.close());
  const manifest = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\nmixed: [1, two, true]\n';
  const { result } = await provider.callFunction({ name: 'manifest_decode', arguments: [manifest] });
  expect(result.mixed).toEqual([1, 'two', true]);
});

test('a real action runs, and its failure is an error', async () => {
  const provider = await opened(providerBinary('local'));
  const invoke = (script) =>
    collect(
      provider.invokeAction({
        actionType: 'local_command',
        config: { command: 'sh', arguments: ['-c', script] },
      }),
    );
  expect(await invoke('echo hello')).toMatchObject([
    { message: expect.stringContaining('hello') },
    { type: 'completed' },
  ]);
  await expect(invoke('exit 3')).rejects.toBeInstanceOf(WorkbenchError);
});
