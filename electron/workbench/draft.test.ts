import { expect, test } from 'vitest';
import { draftBody } from '../common/forms/draft-body.ts';
import { nearestFieldPath } from '../common/forms/field-paths.ts';
import { attributeSchema, blockSchema } from '../common/schema/build.ts';
import { errorDiagnostic } from '../common/values/diagnostics.ts';
import { attributeStep, formatPath } from '../common/values/path.ts';
import { numberType, stringType } from '../common/values/type.ts';
import { attributeOf, stringValue } from '../common/values/value.ts';
import { constantScope, decodeDraft, placeInDraft } from './draft.ts';

const constants = constantScope({ folder: '.' });
const schema = blockSchema({
  name: attributeSchema(stringType, { required: true }),
  size: attributeSchema(numberType, { optional: true }),
});

test('evaluates functions, and references only in a scope of the caller', () => {
  expect(attributeOf(decodeDraft('name = upper("a")', schema, constants).value, 'name')).toEqual(
    stringValue('A'),
  );
  const scope = { resolve: () => ({ value: stringValue('b'), consumed: 1 }) };
  expect(attributeOf(decodeDraft('name = var.x', schema, scope).value, 'name')).toEqual(stringValue('b'));
  expect(decodeDraft('name = var.x', schema, constants).diagnostics).toMatchObject([
    { summary: 'References not allowed' },
  ]);
});

test('every fault lands on its field, and what a provider says on its line', () => {
  const text = '\nsize = "many"\n';
  const fields = decodeDraft(text, schema, constants).diagnostics.map((each) =>
    formatPath(nearestFieldPath(draftBody(text).block, schema, each)),
  );
  expect(fields).toEqual(['name', 'size']);
  const said = errorDiagnostic('Too large', '', { path: [attributeStep('size')] });
  expect(placeInDraft(text, schema, [said])).toMatchObject([{ range: { start: { line: 2, column: 8 } } }]);
});
