import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fail } from '../../values/diagnostics.ts';
import { listType, objectType, stringType } from '../../values/type.ts';
import { blockSchema, nestedSchema } from '../build.ts';
import { argument, providerSchema, signature } from '../samples.testing.ts';
import type { Criteria } from './listing-types.ts';
import { listAll, pageOf } from './listing.ts';
import { ProviderIndex } from './provider-index.ts';
import { servicesOf } from './services.ts';
import { TextTable } from './text-table.ts';

const disk = nestedSchema('list', blockSchema({ kms_key_id: argument() }));
const identityKey = { type: stringType, description: '', requiredForImport: true, optionalForImport: false };
const schema = providerSchema(
  {
    resource: {
      sky_db_instance: blockSchema({
        kms_key_id: argument(),
        password: argument({ sensitive: true, writeOnly: true }),
        password_length: argument({ required: true }),
      }),
      sky_db_snapshot: blockSchema({ source_kms_key_id: argument({ deprecated: true }) }),
      sky_instance: blockSchema({}, { disk }),
      sky_instance_profile: {
        ...blockSchema({}),
        description: 'Lets a machine assume a role.',
        deprecated: true,
      },
      sky_security_group: blockSchema({
        ingress: argument({}, listType(objectType([['cidr', stringType]]))),
        note: argument({ description: 'Not encrypted, whatever `kms_key_id` says.' }),
      }),
    },
    data: { sky_instance: blockSchema({ kms_key_id: argument({ optional: false, computed: true }) }) },
    list: { sky_instance: blockSchema({}) },
  },
  {
    identities: new Map([
      ['sky_db_instance', { version: 0, attributes: new Map([['account', identityKey]]) }],
    ]),
    functions: new Map([['parse', signature({ summary: 'Splits an address' })]]),
  },
);

function indexed(source = schema) {
  const index = new ProviderIndex({ name: 'sky', schema: source });
  while (index.unread > 0) index.readNext();
  return index;
}

const sky = indexed();

function lines(query: string, filters: Partial<Criteria> = {}, index = sky) {
  return pageOf(listAll([index], { query, ...filters }), { offset: 0, count: 100 }).rows.map((row) =>
    'heading' in row
      ? `# ${row.heading}`
      : [row.reference.kind, row.reference.type, row.path?.join('.')].filter(Boolean).join(' '),
  );
}

const HAVING = [
  'resource sky_db_instance kms_key_id',
  'data sky_instance kms_key_id',
  'resource sky_instance disk.kms_key_id',
];

test('an attribute is found at any depth, before longer names and descriptions', () => {
  expect(lines('kms_key_id')).toEqual([
    '# With that attribute',
    ...HAVING,
    '# In an attribute’s name',
    'resource sky_db_snapshot source_kms_key_id',
    '# In a description',
    'resource sky_security_group note',
  ]);
});

test.each([
  'which types have kms_key_id?',
  'What types have a "KMS_KEY_ID" attribute',
  'types with kms key id',
])('%s lists only those that have it', (question) => expect(lines(question).slice(1)).toEqual(HAVING));

test.each([
  ['sky_instance', 'resource sky_instance'],
  ['instance', 'resource sky_instance'],
  ['DB Instance', 'resource sky_db_instance'],
  ['data.sky_instance.web.id', 'data sky_instance'],
  ['list "sky_instance" "all" {', 'list sky_instance'],
  ['provider::sky::parse(', 'function parse'],
  ['which data sources have kms_key_id', 'data sky_instance kms_key_id'],
  ['disk.kms_key_id', 'resource sky_instance disk.kms_key_id'],
  ['db password', 'resource sky_db_instance password'],
  ['cidr', 'resource sky_security_group ingress.cidr'],
  ['account', 'resource sky_db_instance (identity).account'],
  ['region', 'provider sky region'],
  ['assume role', 'resource sky_instance_profile'],
  ['splits', 'function parse'],
  ['secgrp', 'resource sky_security_group'],
  ['kmskeyid', 'resource sky_db_instance kms_key_id'],
  ['sky_instnace', 'resource sky_instance'],
  ['kms_kye_id', 'resource sky_db_instance kms_key_id'],
])('%s finds first %s', (query, first) => expect(lines(query)[1]).toBe(first));

test.each<[string, Partial<Criteria>, string[]]>([
  ['', { flags: ['write-only'] }, ['resource sky_db_instance password']],
  [
    '',
    { flags: ['deprecated'] },
    ['resource sky_db_snapshot source_kms_key_id', 'resource sky_instance_profile'],
  ],
  ['', { flags: ['identity'] }, ['resource sky_db_instance']],
  ['', { flags: ['listable'] }, ['resource sky_instance']],
  ['pass', { flags: ['required'] }, ['resource sky_db_instance password_length']],
  ['kms_key_id', { flags: ['computed'] }, ['data sky_instance kms_key_id']],
  ['kms_key_id', { flags: ['sensitive'] }, []],
  ['instance', { kinds: ['data', 'list'] }, ['data sky_instance', 'list sky_instance']],
  [
    '',
    { service: { provider: 'sky', name: 'db' } },
    ['resource sky_db_instance', 'resource sky_db_snapshot'],
  ],
  ['', { among: [{ provider: 'sky', kind: 'data', type: 'sky_instance' }] }, ['data sky_instance']],
  ['(*', {}, []],
])('"%s" with %j', (query, filters, expected) => {
  expect(lines(query, filters).filter((line) => !line.startsWith('#'))).toEqual(expected);
});

test('a list is grouped, paged, and says where a type stands', () => {
  const headings = lines('', { grouping: 'service' }).filter((line) => line.startsWith('#'));
  expect(headings).toEqual(['# Provider settings', '# db', '# instance', '# Other types', '# Functions']);
  const locate = { provider: 'sky', kind: 'data', type: 'sky_instance' } as const;
  const list = listAll([sky], { query: '' });
  const { position = -1, typeCount } = pageOf(list, { offset: 0, count: 0, locate });
  expect(typeCount).toBe(9);
  expect(pageOf(list, { offset: position, count: 1 }).rows).toEqual([{ reference: locate }]);
});

test('names are found before the attributes are read, and in a type that cannot be decoded', () => {
  const unread = new ProviderIndex({ name: 'sky', schema });
  expect([lines('snapshot', {}, unread)[1], lines('kms_key_id', {}, unread)]).toEqual([
    'resource sky_db_snapshot',
    [],
  ]);
  const data = Object.assign(new Map([['sky_broken', schema.provider]]), {
    get: () => fail('Invalid provider schema'),
  });
  const index = indexed({ ...schema, types: { ...schema.types, data } });
  expect([lines('broken', {}, index)[1], lines('cidr', {}, index).length]).toEqual(['data sky_broken', 2]);
});

test('services are named by what their types share', () => {
  const names = ['x_api_gateway_key', 'x_api_gateway_stage', 'x_subnet', 'x_subnets', 'x_alone', 'x'];
  const services = servicesOf(names);
  expect(names.map((name) => services.get(name))).toEqual([
    'api_gateway',
    'api_gateway',
    'subnet',
    'subnet',
    '',
    '',
  ]);
});

test('a table finds what a plain scan does', () => {
  const text = (minLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'B', '_', 'İ'), minLength, maxLength: 4 });
  const property = fc.property(fc.uniqueArray(text(0)), text(1), (texts, typed) => {
    const [table, word] = [new TextTable(), typed.toLowerCase()];
    for (const each of texts) table.add(each);
    const where = (holds: (text: string) => boolean) =>
      texts.flatMap((each, id) => (holds(each.toLowerCase()) ? [id] : []));
    expect(table.containing(word)).toEqual(where((each) => each.includes(word)));
    expect(table.startingWith(word)).toEqual(where((each) => each.startsWith(word)));
    expect(table.equalTo(word)).toEqual(where((each) => each === word));
  });
  fc.assert(property, { seed: 6 });
});

test('no query throws, or lists a type twice', () => {
  const query = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'skyid_ .(\\'.split('')) }),
  );
  const property = fc.property(query, (typed) => {
    const types = lines(typed)
      .filter((line) => !line.startsWith('#'))
      .map((line) => line.split(' ', 2).join(' '));
    expect(new Set(types).size).toBe(types.length);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test.each([
  ['See [the guide](https://example.test/a_(b)) or [`this`](#anchor).', 'See the guide or this.'],
  ['~> **Note:** a [guide](../guides/a.html)', 'Note: a guide'],
  ['A guide to rules[0](x) and a ** b', 'A guide to rules[0](x) and a ** b'],
])('the excerpt of %j is %j', (description, excerpt) => {
  const index = indexed(
    providerSchema({ resource: { sky_a: blockSchema({ b: argument({ description }) }) } }),
  );
  const { rows } = pageOf(listAll([index], { query: 'guide' }), { offset: 0, count: 2 });
  expect(rows[1]).toMatchObject({ excerpt });
});
