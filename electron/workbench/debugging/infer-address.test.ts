import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { valueField } from '../../common/calls/message.ts';
import { parseJson } from '../../common/json/parse.ts';
import { impliedValueFromJson } from '../../common/json/value-json.ts';
import { loadConfiguration } from '../../language/config/load.ts';
import { AddressInference, idOf } from './infer-address.ts';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pwb-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));
fs.mkdirSync(path.join(folder, 'child'));
fs.writeFileSync(
  path.join(folder, 'child', 'main.tf'),
  'variable "in" {}\nresource "x_inner" "c" { name = var.in }',
);
fs.writeFileSync(
  path.join(folder, 'main.tf'),
  `variable "key" { sensitive = true }
   variable "plain" {}
   locals { header = "Bearer \${var.key}" }
   resource "x_thing" "a" { size = 1 }
   resource "x_thing" "b" {
     count = 2
     size  = 2
   }
   resource "x_twin" "one" { name = var.plain }
   resource "x_twin" "two" { name = upper(var.plain) }
   resource "x_client" "a" {
     tags = { open = "yes", auth = local.header }
     login { password = var.key }
   }
   module "child" {
     source = "./child"
     in     = var.key
   }`,
);

const provider = { host: 'example.test', namespace: 'a', type: 'x' };
const json = (plain) => parseJson(JSON.stringify(plain));
const stored = (name, key, attributes) =>
  [
    name + key,
    {
      address: { module: [], mode: 'managed', type: 'x_thing', name, key },
      attributes: { json: json(attributes) },
    },
  ] as const;
const objects = new Map([
  stored('b', 0, { id: 'same', zone: 'p' }),
  stored('b', 1, { id: 'same', zone: 'q' }),
  stored('old', undefined, { id: 'moved' }),
]);
const { root } = (await loadConfiguration({ folder, env: {} })).configuration;
const inference = new AddressInference(root, { objects } as any, provider, () => true);

const call = (typeName, fields) => ({
  method: 'planResourceChange' as const,
  typeName,
  requests: [
    Object.fromEntries(
      Object.entries(fields).map(([name, plain]) => [name, valueField(impliedValueFromJson(json(plain)))]),
    ),
  ],
  responses: [],
  notes: [],
});

test.each([
  ['x_thing', { config: { size: 1 } }, 'x_thing.a'],
  ['x_thing', { config: { size: 2 } }, 'x_thing.b'],
  ['x_thing', { config: { size: 2 }, priorState: { id: 'same', zone: 'q' } }, 'x_thing.b[1]'],
  ['x_thing', { config: null, priorState: { id: 'moved' } }, 'x_thing.old'],
  ['x_thing', { config: { size: 1 }, priorState: { id: 'moved' } }, 'x_thing.a'],
  ['x_inner', { config: { name: 'n' } }, 'module.child.x_inner.c'],
  ['x_thing', { config: { size: 3 } }, undefined],
  ['x_thing', { config: { size: 1, name: 'unwritten' } }, undefined],
  ['x_twin', { config: { name: 'N' } }, undefined],
  ['x_thing', { config: null, priorState: { id: 'same', zone: 'r' } }, undefined],
])('%s with %j is %s', (type, fields, address) => {
  expect(inference.addressOf(call(type, fields))).toBe(address);
});

test('an object that is nowhere in the workspace still has its id', () => {
  expect(idOf(call('x_thing', { priorState: { id: 'i-1' } }))).toBe('i-1');
});

test('arguments made from sensitive variables are found, through locals, blocks and modules', () => {
  const secrets = (type, config) =>
    inference.secretsIn(call(type, { config })).map((part: any) => part.value);
  const config = { tags: { open: 'yes', auth: 'Bearer k' }, login: [{ password: 'k' }] };
  expect(secrets('x_client', config)).toEqual(['Bearer k', 'k']);
  expect(secrets('x_inner', { name: 'k' })).toEqual(['k']);
  expect(secrets('x_twin', { name: 'n' })).toEqual([]);
});
