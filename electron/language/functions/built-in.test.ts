import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringType } from '../../common/values/type.ts';
import { stringValue, unknownValue } from '../../common/values/value.ts';
import { problemsOf, run, sampleScope } from '../expressions/evaluate.testing.ts';
import { randomExpressions } from '../expressions/random-expressions.testing.ts';
import { builtInFunctions } from './built-in.ts';
import { loadBcryptLibrary } from './libraries.cjs';

const laterString = unknownValue(stringType, { notNull: true });

test.each(['uuid()', 'timestamp()', 'bcrypt("a", 4)'])('%s is unknown until apply', (source) => {
  expect(run(source, sampleScope({ phase: 'validate' }))).toEqual(laterString);
  expect(run(source, sampleScope({ phase: 'plan' }))).toEqual(laterString);
  expect(run(source, sampleScope({ phase: 'apply' })).kind).toBe('string');
});

test('plantimestamp is the time of the plan', () => {
  const planTimestamp = '2024-05-31T12:00:00Z';
  expect(run('plantimestamp()', sampleScope({ phase: 'plan', planTimestamp }))).toEqual(
    stringValue(planTimestamp),
  );
  expect(run('plantimestamp()', sampleScope({ phase: 'validate' }))).toEqual(laterString);
});

test("bcrypt's hash fits the password", () => {
  const hash = run('bcrypt("pässword", 4)');
  expect(hash.kind === 'string' && loadBcryptLibrary().compareSync('pässword', hash.value)).toBe(true);
});

const repeatedAliases = Array.from(
  { length: 9 },
  (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
);

test.each([
  ['setproduct(range(1000), range(1000), range(1000))', 'at most 1000000 elements'],
  ['format("%999999999d", 1)', 'at most 1000000'],
  ['format("%.999999999f", 1)', 'at most 1000000'],
  ['indent(1e12, "a")', 'at most 1000000'],
  ['bcrypt("a", 31)', 'at most 16'],
  ['1e99999999', 'at most 100000 digits'],
  ['1e99999 * 1e99999', 'at most 100000 digits'],
  ['[for r in [range(1000)] : [for a in r : [for b in r : [for c in r : 1]]]]', 'at most 2000000 times'],
  ['replace(format("%99999s", ""), "", format("%99999s", ""))', 'too large'],
  ['[for t in ["$${templatestring(t, { t = t })}"] : templatestring(t, { t = t })]', 'at most 100 deep'],
  ['jsondecode(replace(format("%9999s", ""), " ", "["))', 'more than 500 deep'],
  ['yamldecode(replace(format("%9999s", ""), " ", "["))', 'nested too deeply'],
  [`yamldecode("a0: &a0 1\\n${repeatedAliases.join('\\n')}")`, 'at most 1000000 values'],
  ['textencodebase64("a", "Shift_JIS")', 'filebase64'],
  ['regex("(?P<a>x)|(?P<a>y)", "x")', 'a name of its own'],
  ['urldecode("%ff")', 'not UTF-8'],
])('%s is refused, and try does not hide that', (source, reason) => {
  expect(problemsOf(`try(${source}, 0)`)).toEqual([
    { marked: expect.any(String), text: expect.stringContaining(reason) },
  ]);
});

test('any arguments give a value or diagnostics', () => {
  const awkward = [
    '1/0',
    '-1e30',
    '1e400',
    '0.5',
    'null',
    '[null]',
    '{ a = null }',
    '"\\u0000"',
    '"%[1"',
    '"/(/"',
    '"{[*"',
    '"a: &b [*b"',
    '"::/0"',
    '"constructor"',
  ];
  const argument = fc.oneof(fc.constantFrom(...awkward), fc.constantFrom(...randomExpressions(3, 300, 0)));
  const scope = sampleScope({ phase: 'plan', folder: import.meta.dirname });
  for (const [name, { parameters, variadic }] of builtInFunctions) {
    const args = fc.array(argument, {
      minLength: parameters.length,
      maxLength: parameters.length + (variadic ? 3 : 0),
    });
    const hasPlaces = (given: string[]) =>
      problemsOf(`${name}(${given.join(', ')})`, scope).every(({ marked }) => marked);
    expect(fc.check(fc.property(args, hasPlaces), { seed: 1, numRuns: 60 })).toMatchObject({
      errorInstance: null,
    });
  }
});
