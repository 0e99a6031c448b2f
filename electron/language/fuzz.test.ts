import { expect, test } from 'vitest';
import { sampleText } from '../../e2e/formats/samples.ts';
import { EXCESSES, fuzz, mutatedText, verdictOf } from '../../e2e/support/fuzz.ts';
import { printJson } from '../common/json/json.ts';
import { parseJson } from '../common/json/parse.ts';
import { parseJsonExpression } from '../common/syntax/json.ts';
import { parseFile } from '../common/syntax/parse.ts';
import { DiagnosticError } from '../common/values/diagnostics.ts';

const JSON_TEXT = '{"a": [1, -2.5e3, true, null, {"__proto__": "\\u00e9\\n"}], "b": {}}';

const refusing = (parse) => (text) => {
  const { diagnostics } = parse(text, 'file');
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
};

test('damaged HCL', () =>
  fuzz(mutatedText(sampleText('workspace/main.tf')), refusing(parseFile), DiagnosticError));

test('damaged HCL in JSON', () =>
  fuzz(mutatedText(JSON_TEXT), refusing(parseJsonExpression), DiagnosticError));

test('damaged JSON is read as JSON.parse reads it', () =>
  fuzz(
    mutatedText(JSON_TEXT),
    (text) => {
      let expected;
      try {
        expected = JSON.parse(text);
      } catch {
        parseJson(text);
        throw new Error('It was accepted.');
      }
      expect(() => expect(JSON.parse(printJson(parseJson(text)))).toEqual(expected)).not.toThrow();
    },
    SyntaxError,
  ));

test.for(Object.entries(EXCESSES))('%s, in JSON and in HCL', async ([name, text]) => {
  const verdicts = [
    await verdictOf(() => parseJson(text), SyntaxError),
    await verdictOf(() => refusing(parseJsonExpression)(text), DiagnosticError),
    await verdictOf(() => refusing(parseFile)(`a = ${text}`), DiagnosticError),
  ];
  expect(verdicts).toEqual(
    Array(3).fill(name.startsWith('nested') ? expect.stringContaining('500') : undefined),
  );
});

// prettier-ignore
test.for(['(', '-', '!', 'f(', '1+', 'a.', 'a[', 'a[*].', 'a.*.', 'a?', 'a?b:', '"${', '"%{if a}', '[for a in ', '{a=', '<<E\n${', '<<E\n', '/*\n', '"\n', 'b {\n', '\\'])(
  'HCL that says %j 50,000 times is refused',
  async (piece) => {
    for (const start of ['', 'a = '])
      expect(await verdictOf(() => refusing(parseFile)(start + piece.repeat(50_000)), DiagnosticError)).toBeDefined();
  },
);
