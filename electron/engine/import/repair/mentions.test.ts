import { expect, test } from 'vitest';
import { errorDiagnostic } from '../../../common/values/diagnostics.ts';
import { attributeStep, indexStep } from '../../../common/values/path.ts';
import { mentionedFields } from './mentions.ts';

const fields = new Set(['name', 'name_prefix', 'rule', 'rule.name', 'rule.port', 'rule.to', 'rule.to.host']);

test.each([
  ['"name_prefix": conflicts with name', ['name_prefix', 'name']],
  ['one of `rule.0.port,rule.0.to` must be specified', ['rule.port', 'rule.to']],
  ['Attribute "rule[Value({"name":["a"]})].to[0].host" must be specified', ['rule.to.host']],
  ['No attribute specified when one of [name,name_prefix] is required', ['name', 'name_prefix']],
  ['The host is wrong.', ['rule.to.host']],
  ['Something went wrong.', []],
])('%s', (text, expected) => {
  expect(mentionedFields(errorDiagnostic('Invalid', text), fields)).toEqual(expected);
});

test('a bare name means the nearest field to the path', () => {
  const path = [attributeStep('rule'), indexStep(2), attributeStep('port')];
  expect(mentionedFields(errorDiagnostic('Needs name', '', { path }), fields)).toEqual([
    'rule.port',
    'rule.name',
  ]);
});
