import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cachedSchemas } from '../../electron/catalog/cache-folder.ts';
import { loadSchema, withSchema } from '../../electron/catalog/load-schema.ts';
import { SchemaEntry } from '../../electron/catalog/schema-entry.ts';
import { buildOf } from '../../electron/catalog/schema-key.ts';
import { indexSchema } from '../../electron/plugin/schema-index.ts';
import { generatedTypeName } from '../fixture-provider/generated-types.ts';
import { shellScript } from '../plugin/processes.testing.ts';
import { temporaryFolder } from '../support/folders.ts';
import { providerBinary } from '../support/lab.ts';
import { pwb } from '../support/pwb.ts';
import { cachedFixture } from './cache.testing.ts';

const entryOf = async (request) => new SchemaEntry(request, await buildOf(request.path));
const everything = ({ provider, providerMeta, capabilities, types, identities, functions }) => [
  [provider, providerMeta, capabilities],
  [...Object.values(types), identities, functions].map((table) =>
    [...table.keys()].map((name) => [name, table.get(name)]),
  ),
];

test('a provider seen before is not started, until it is rebuilt with the same size and time', async () => {
  const { binary, request, timesAsked, setTypes, entries } = cachedFixture(3);
  fs.utimesSync(binary, 1000, 1000);
  const fresh = await loadSchema(request);
  const cached = await loadSchema({ ...request, cwd: temporaryFolder() });
  expect(everything(cached)).toEqual(everything(fresh));
  expect(everything(indexSchema(cached.bytes))).toEqual(everything(fresh));
  expect(await withSchema(request, everything)).toEqual(everything(fresh));
  expect(timesAsked()).toBe(1);
  for (const { bytes } of [fresh, cached]) expect(bytes.schemas.buffer).toBeInstanceOf(SharedArrayBuffer);

  setTypes(4);
  fs.writeFileSync(binary, fs.readFileSync(binary));
  fs.utimesSync(binary, 1000, 1000);
  expect(await cachedSchemas(request.env)).toMatchObject([{ binary, status: 'outdated' }]);
  expect((await loadSchema(request)).types.resource.size).toBe(fresh.types.resource.size + 1);
  expect(entries()).toHaveLength(1);
});

test('a link is followed to where it now leads, and a script is always started', async () => {
  const { env, entries } = cachedFixture();
  const link = path.join(temporaryFolder(), 'terraform-provider-example');
  const script = shellScript(`exec '${link}'`);
  const has = (file, type) =>
    withSchema({ path: file, cwd: '/', env }, ({ types }) => types.resource.has(type));
  for (const [provider, type] of [
    ['random', 'random_pet'],
    ['null', 'null_resource'],
  ]) {
    fs.rmSync(link, { force: true });
    fs.symlinkSync(providerBinary(provider), link);
    expect([await has(link, type), await has(script, type)]).toEqual([true, true]);
  }
  expect(entries()).toHaveLength(2);
});

test('a schema is not kept if the binary changed while it was being read', async () => {
  const { binary, request, entries } = cachedFixture();
  const entry = await entryOf(request);
  const schema = await loadSchema({ ...request, cache: false });
  fs.appendFileSync(binary, 'rebuilt');
  await entry.write(schema);
  expect(entries()).toEqual([]);
});

test('damage anywhere is a miss, also in the one type that is asked for, and the entry is rebuilt', async () => {
  const { request, entries, timesAsked } = cachedFixture(100);
  const expected = everything(await loadSchema(request));
  const entry = await entryOf(request);
  const [file] = entries();
  const intact = fs.readFileSync(file);
  const flipped = (at) => intact.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const places = [
    0,
    8,
    12,
    15,
    16,
    20,
    500,
    ...[0.25, 0.5, 0.75].map((share) => Math.floor(intact.length * share)),
    intact.length - 1,
  ];
  for (const damaged of [...places.map(flipped), ...places.map((at) => intact.subarray(0, at))]) {
    fs.writeFileSync(file, damaged);
    expect([await entry.read(), await entry.use(everything)]).toEqual([undefined, undefined]);
  }

  const [near, far] = [generatedTypeName(0), generatedTypeName(50)];
  fs.writeFileSync(file, flipped(intact.lastIndexOf(far) + 200));
  await withSchema(request, ({ types }) => types.resource.get(near));
  expect(timesAsked()).toBe(1);
  await withSchema(request, ({ types }) => types.resource.get(far));
  expect(everything(await loadSchema(request))).toEqual(expected);
  expect(timesAsked()).toBe(2);
});

test('writers at once leave a whole entry, the least recently used goes first, and a cache that fails is no error', async () => {
  const { request, entries } = cachedFixture(100);
  const schema = await loadSchema(request);
  const [file] = entries();
  const limit = (size) => ({ PWB_CACHE_LIMIT_MB: String((fs.statSync(file).size * size) / 2 ** 20) });
  const [roomForTwo, noRoom] = [limit(2.5), limit(0.5)];
  const entry = (settings) => entryOf({ ...request, env: { ...request.env, ...roomForTwo, ...settings } });
  const [a, b, c] = await Promise.all([{}, { MODE: 'b' }, { MODE: 'c' }].map(entry));
  await Promise.all([b, b, b, b].map((writer) => writer.write(schema)));
  expect(entries()).toHaveLength(2);
  for (const each of entries()) fs.utimesSync(each, 1000, 1000);
  await a.read();
  await c.write(schema);
  expect((await Promise.all([a, b, c].map((each) => each.read()))).map(Boolean)).toEqual([true, false, true]);

  for (const settings of [{ MODE: 'd', ...noRoom }, { XDG_CACHE_HOME: request.path }]) {
    const unable = await entry(settings);
    await unable.write(schema);
    expect(await unable.read()).toBeUndefined();
  }
  expect(entries()).toHaveLength(2);
});

test('pwb schema, --no-cache and pwb cache', async () => {
  const { binary, env, setTypes, timesAsked, entries } = cachedFixture(1, {
    API_TOKEN: 'hunter2',
    DSN: 'u:hunter2@db',
  });
  const run = async (...args) => (await pwb('/', args, { env })).stdout;
  const first = await run('schema', binary);
  expect(first).toContain(generatedTypeName(0));
  expect(fs.readFileSync(entries()[0], 'latin1')).not.toContain('hunter2');
  setTypes(2);
  expect(await run('schema', binary)).toBe(first);
  expect(timesAsked()).toBe(1);
  expect(await run('schema', binary, '--no-cache')).toContain(generatedTypeName(1));
  expect(await run('cache')).toContain(binary);
  const [file] = entries();
  const bytes = fs.statSync(file).size;
  expect(JSON.parse(await run('cache', '--json'))).toEqual({
    format_version: '1.0',
    folder: path.dirname(file),
    bytes,
    limit_bytes: 2 ** 30,
    schemas: [
      {
        file,
        bytes,
        last_used_at: expect.any(String),
        status: 'current',
        binary,
        resource_types: expect.any(Number),
      },
    ],
  });
  expect(await run('cache', 'clear', providerBinary('null'))).toContain('holds no schema');
  expect(await run('cache', 'clear')).toContain('Removed 1 schema');
  expect(entries()).toEqual([]);
});
