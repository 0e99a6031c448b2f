import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stringValue } from '../../common/values/value.ts';
import { configurationsOf } from './configurations.ts';
import { isMeantAsState, stateFromBytes } from './read-file.ts';

const AWS = 'provider["registry.opentofu.org/hashicorp/aws"]';
const resource = (name: string, fields: object = {}) => ({
  mode: 'managed',
  type: 'aws_vpc',
  name,
  provider: AWS,
  instances: [{ attributes: { id: 'é' } }],
  ...fields,
});
const stateText = (...resources: object[]) =>
  JSON.stringify(
    { version: 4, serial: 3, lineage: 'l', outputs: { a: { value: 'é', type: 'string' } }, resources },
    null,
    2,
  );
const read = (text: string) => stateFromBytes(Buffer.from(text));

test('reads what PowerShell and editors save as it reads the clean file', () => {
  const text = stateText(resource('a'));
  const marked = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const clean = read(text);
  expect(clean.outputs.get('a')).toEqual(stringValue('é'));
  for (const bytes of [
    Buffer.from(marked),
    Buffer.from(marked, 'utf16le'),
    Buffer.from(marked, 'utf16le').swap16(),
  ])
    expect(stateFromBytes(bytes)).toEqual(clean);
});

test.each([
  ['\r\n', 'This file is empty'],
  ['{"serial":1,"lineage":"l","meta":{},"encrypted_data":"AA=="}', 'This state is encrypted'],
  ['{"version":3,"serial":1,"modules":[]}', 'State version 3 is not supported'],
  ['{"version":5,"serial":1}', 'State version 5 is not supported'],
  ['{"version":3,"backend":{"type":"s3"}}', 'only says which backend'],
  ['{"format_version":"1.0","values":{}}', 'the output of "show -json"'],
  ['{"format_version":"1.2","planned_values":{}}', 'This is a plan'],
  ['{"version":4}', 'This JSON is not a state'],
  ['Acquiring state lock\n{"version":4}', 'line 1, column 1'],
  [stateText(resource('a')).slice(0, -9), 'ends too early'],
  [stateText(resource('a'), resource('b'), resource('a')), 'aws_vpc.a is listed twice'],
])('says what is wrong with %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('names every provider configuration, those of a provider with for_each too', () => {
  const keyed = ['eu', 'us'].map((key) => ({
    index_key: key,
    provider: `${AWS}.by_region["${key}"]`,
    attributes: {},
  }));
  const { objects } = read(
    stateText(
      resource('a'),
      resource('b', { provider: `${AWS}.west` }),
      resource('c', { module: 'module.net[0]', provider: `module.net.${AWS}` }),
      resource('d', { provider: undefined, instances: keyed }),
      resource('e', { mode: 'data' }),
      resource('f', { provider: 'provider["example.test/one/git"]' }),
      resource('g', { provider: 'provider["example.test/two/git"]' }),
    ),
  );
  expect(
    configurationsOf(objects).map(({ name, isDefault, objects: { length } }) => [name, isDefault, length]),
  ).toEqual([
    ['aws', true, 1],
    ['aws.by_region["eu"]', false, 1],
    ['aws.by_region["us"]', false, 1],
    ['aws.west', false, 1],
    ['example.test/one/git', true, 1],
    ['example.test/two/git', true, 1],
    ['module.net.aws', false, 1],
  ]);
});

test('tells a state from a plan by its content', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pwb-states-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const recognises = (content: string | Uint8Array) => {
    fs.writeFileSync(path.join(folder, 'file.json'), content);
    return isMeantAsState(path.join(folder, 'file.json'));
  };
  expect(await recognises(Buffer.from(`\uFEFF${stateText()}`, 'utf16le'))).toBe(true);
  expect(await recognises('{"format_version":"1.0","terraform_version":"1.11.0","values":{}}')).toBe(true);
  expect(await recognises('{"format_version":"1.2","terraform_version":"1.11.0","planned_values":{}}')).toBe(
    false,
  );
  expect(await isMeantAsState(folder)).toBe(false);
});
