import { expect, test } from 'vitest';
import { attributeAsBlocks } from '../schema/block-values.ts';
import { attributeSchema, blockSchema } from '../schema/build.ts';
import { parseExpression } from '../syntax/parse.ts';
import { listType, objectType, stringType } from '../values/type.ts';
import { callSource, functionForm } from './function-form.ts';
import { blockSource, bodyOf, withoutSecrets } from './source.ts';

const parameter = (name, type = stringType, allowNull = false) => ({
  name,
  type,
  allowNull,
  description: '',
});
const signature = {
  parameters: [parameter('a'), parameter('a', listType(objectType([['k', stringType]])), true)],
  variadicParameter: parameter('not a name'),
};

test('every parameter gets a field of its own, and none is written as blocks', () => {
  const fields = [...functionForm(signature).attributes];
  expect(fields.map(([name, field]) => [name, field.required, attributeAsBlocks(field)])).toEqual([
    ['a', true, undefined],
    ['a_2', false, undefined],
    ['argument_3', false, undefined],
  ]);
});

test.each([
  ['a = "x"', 'provider::p::f("x", null)'],
  ['argument_3 = ["y", var.z] # why\na = 1', 'provider::p::f(1, null, "y", var.z)'],
  ['a = 1\nargument_3 = local.all', 'provider::p::f(1, null, local.all...)'],
  ['a = 1\nargument_3 = local.v1', 'provider::p::f(1, null, (local.v1)...)'],
  ['a = <<EOT\nline\nEOT\n', 'provider::p::f(\n  <<EOT\nline\nEOT\n  ,\n  null\n)'],
])('the form %j is the call %j', (text, source) => {
  expect(callSource('p', 'f', signature, text)).toBe(source);
  expect(parseExpression(source, '').diagnostics).toEqual([]);
});

test('a block names its provider configuration, and leaves typed secrets out', () => {
  const secret = attributeSchema(stringType, { sensitive: true });
  const text = withoutSecrets('a = "typed"\nb = var.kept\n', blockSchema({ a: secret, b: secret }));
  const reference = { provider: 'p', kind: 'list', type: 'p_thing' };
  const body = bodyOf({ reference, configuration: 'p.west', text, limit: 5, includesObjects: false });
  expect(blockSource('list', ['p_thing', 'main'], body)).toBe(
    'list "p_thing" "main" {\n  provider = p.west\n  limit    = 5\n\n  config {\n    a = null\n    b = var.kept\n  }\n}\n',
  );
});
