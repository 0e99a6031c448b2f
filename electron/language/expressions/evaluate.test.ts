import { describe, expect, test } from 'vitest';
import { DiagnosticError } from '../../common/values/diagnostics.ts';
import { formatPath } from '../../common/values/path.ts';
import { stringType } from '../../common/values/type.ts';
import {
  listValue,
  numberValue,
  objectValue,
  SENSITIVE,
  stringValue,
  unknownValue,
} from '../../common/values/value.ts';
import { type FunctionDefinition, FunctionError } from '../functions/definition.ts';
import { evaluateConstant } from './constant.ts';
import { evaluate } from './evaluate.ts';
import { parsed, problemsOf, run, sampleScope } from './evaluate.testing.ts';
import { randomExpressions } from './random-expressions.testing.ts';
import { calledFunctions, referencesOf } from './references.ts';

describe('errors', () => {
  test.each([
    ['{ name = 1 }.nmae', '.nmae', 'Did you mean "name"?'],
    ['var.object.c.d', '.c', 'no attribute "c"'],
    ['[[1, 2]][0][2]', '[2]', 'The last index of this tuple is 1'],
    ['1 + "a" * 2', '"a"', 'a number is required'],
    ['uper("a")', 'uper("a")', 'Did you mean "upper"?'],
    ['substr("a", 0, "x")', '"x"', '"length" of substr'],
    ['upper("a", "b")', '"b"', 'upper takes 1 argument.'],
    ['join(",", ["a", []])', '["a", []]', '[1]: string required'],
    ['"a ${[1]} b"', '[1]', 'string required'],
    ['"x" ? 1 : 2', '"x"', 'a bool is required'],
    ['{ for v in ["a", "a", "a"] : upper(v) => 1 }', 'upper(v)', 'key "A"'],
    [
      'templatestring("\\n$${nmae}", { name = 1 })',
      '{ name = 1 }',
      'line 2, uses "nmae", but no such variable is given. Did you mean "name"?',
    ],
  ])('%s is marked at %s', (source, marked, detail) => {
    expect(problemsOf(source)).toEqual([{ marked, text: expect.stringContaining(detail) }]);
  });

  test.each([
    '{ a = 1 }[S]',
    'sensitive({ hunter2 = 1 }).hunter',
    'lookup({}, S)',
    'tonumber(S)',
    'join("", [{ (S) = [] }])',
    'transpose({ (S) = 1 })',
    '{ for v in [S, S] : v => 1 }',
    '{ for v in sensitive(["hunter2", "hunter2"]) : v => 1 }',
    '[for v in sensitive(["hunter2"]) : { a = 1 }[v]]',
    '[for v in sensitive(["hunter2"]) : file(v)]',
    'regex("(${S}", "")',
    'file(S)',
    'templatefile(S, {})',
    'templatestring("$${${S}}", {})',
    'templatestring("$${1 ${S}}", {})',
    'templatestring("$${${S}()}", {})',
    'templatestring("", { "${S} " = 1 })',
    'yamldecode("a: !${S} b")',
    'yamldecode("a: |${S}")',
    'jsondecode(S)',
    'try(file(S), {}[S])',
    'provider::echo::fail(S)',
  ])('%s does not reveal the secret', (source) => {
    const echo: FunctionDefinition = {
      parameters: [{ name: 'text', type: stringType }],
      returns: stringType,
      call(args) {
        throw new FunctionError(JSON.stringify(args));
      },
    };
    const problems = problemsOf(source.replace(/\bS\b/g, 'sensitive("hunter2")'), {
      ...sampleScope(),
      providerFunction: () => echo,
    });
    expect(problems).not.toEqual([]);
    expect(problems.map(({ text }) => text).join()).not.toContain('hunter2');
  });

  test('an undeclared reference is an error even where other errors are dropped', () => {
    for (const source of ['try(var.missing, 1)', 'true ? 1 : var.missing', 'false && var.missing']) {
      expect(problemsOf(source)).toEqual([{ marked: 'var.missing', text: 'Undeclared: var' }]);
    }
  });

  test('random expressions, many of them ill-typed, fail with nothing but diagnostics', () => {
    const problems = randomExpressions(7, 4000, 25).flatMap((source) => problemsOf(source));
    expect(problems.length).toBeGreaterThan(1000);
    expect(problems.filter(({ marked }) => !marked)).toEqual([]);
  });
});

describe('references', () => {
  test('leave out bound names and bare keys', () => {
    const source =
      '[for k, v in v.list : { key = a.b[0]["c"][k].d, (e) = v.x } if "%{ for i in f }${i}${g}%{ endfor }" != h[*].i[j]]';
    const found = referencesOf(parsed(source)).map(({ root, steps }) =>
      `${root} ${formatPath(steps)}`.trim(),
    );
    expect(found).toEqual(['v list', 'a b[0]["c"]', 'e', 'f', 'g', 'h', 'j']);
  });

  test('called functions are found at any depth', () => {
    expect(calledFunctions(parsed('a("${provider::b::c(1)}")')).map(({ name }) => name)).toEqual([
      'a',
      'provider::b::c',
    ]);
  });

  test('the scope gets the literal steps, and the evaluator takes those that it leaves', () => {
    const asked: string[] = [];
    const value = { ...objectValue([['c', listValue(stringType, [stringValue('x')])]]), marks: SENSITIVE };
    const result = run('a.b.c[1 - 1]', {
      resolve({ steps }) {
        asked.push(formatPath(steps));
        return { value, consumed: 1 };
      },
    });
    expect([asked, result]).toEqual([['b.c'], { ...stringValue('x'), marks: SENSITIVE }]);
  });

  test('a constant has neither references nor calls', () => {
    expect(evaluateConstant(parsed('[for v in [1] : v + 1][0] == 2'), 'a default')).toMatchObject({
      value: true,
    });
    expect(() => evaluateConstant(parsed('var.a'), 'a default')).toThrow(/A default must be a constant/);
    expect(() => evaluateConstant(parsed('true ? 1 : max(1)'), 'a default')).toThrow(DiagnosticError);
  });
});

test('a lookup reads only the member that it takes, once it has been made before', () => {
  let reads = 0;
  const items = new Proxy(
    Array.from({ length: 1000 }, (_, index) => stringValue(String(index))),
    {
      get(target, key) {
        if (/^\d+$/.test(String(key))) reads++;
        return Reflect.get(target, key);
      },
    },
  );
  const scope = sampleScope(
    {},
    { list: listValue(stringType, items), tuple: { kind: 'tuple', items }, at: numberValue(7) },
  );
  const source =
    '[for big in [var.list, var.tuple] : [big[var.at], element(big, var.at), length(big), big == null, reverse(try(big[*], []))[var.at]]]';
  const expression = parsed(source);
  evaluate(expression, scope);
  reads = 0;
  evaluate(expression, scope);
  expect(reads).toBe(4);
});

test('a template with an unknown keeps the prefix that is certain', () => {
  expect(run('"arn:${var.string}/x"')).toEqual(unknownValue(stringType, { notNull: true, prefix: 'arn:' }));
  expect(run('"cafe${var.string}"')).toEqual(unknownValue(stringType, { notNull: true, prefix: 'caf' }));
});
