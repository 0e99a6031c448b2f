import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tryConvert, ValueError } from '../../electron/common/values/convert.ts';
import { typeOf } from '../../electron/common/values/value.ts';
import { parseTypeConstraint } from '../../electron/language/config/type-constraint.ts';
import { parsed, run } from '../../electron/language/expressions/evaluate.testing.ts';
import { temporaryFolder } from '../support/folders.ts';
import { tofu } from '../support/tofu.ts';
import { compactType, showType, showValue } from './console-notation.ts';
import { askConsole } from './console.ts';

type Pair = { type: string; literals: fc.Arbitrary<string> };

const PRIMITIVE = ['1', '2.5', '"1"', '"a"', 'true', '"true"', 'null'];
const ANY = [...PRIMITIVE, '[]', '[1]', '["a", null]', '{}', '{ a = 1 }', '{ a = null }', '{ b = [true] }'];
const stray = fc.constantFrom(...ANY);
const mostly = (usual: fc.Arbitrary<string>) =>
  fc.oneof({ arbitrary: usual, weight: 12 }, { arbitrary: stray, weight: 1 });

function collection(kind: string, { type, literals }: Pair): Pair {
  const write = (items: string[]) =>
    kind === 'map'
      ? `{ ${items.map((item, index) => `${'abc'[index]} = ${item}`).join(', ')} }`
      : `[${items.join(', ')}]`;
  return { type: `${kind}(${type})`, literals: mostly(fc.array(literals, { maxLength: 3 }).map(write)) };
}

/** Type constraints, each with literals that nearly fit it. */
const pairs = fc.memo((depth): fc.Arbitrary<Pair> => {
  const leaves = fc.constantFrom<Pair>(
    { type: 'any', literals: stray },
    { type: 'any', literals: fc.constantFrom(...PRIMITIVE) },
    { type: 'string', literals: fc.constantFrom(...PRIMITIVE) },
    { type: 'number', literals: fc.constantFrom('1', '"2"', 'null') },
  );
  if (depth <= 1) return leaves;
  return fc.oneof(
    leaves,
    ...['list', 'set', 'map'].map((kind) => pairs().map((inner) => collection(kind, inner))),
    fc.tuple(pairs(), pairs()).map(([a, b]) => ({
      type: `object({ a = ${a.type}, b = optional(${b.type}) })`,
      literals: mostly(
        fc.oneof(
          a.literals.map((x) => `{ a = ${x} }`),
          fc.tuple(a.literals, b.literals).map(([x, y]) => `{ a = ${x}, b = ${y} }`),
        ),
      ),
    })),
    pairs().map(({ type, literals }) => ({
      type: `tuple([${type}])`,
      literals: mostly(literals.map((x) => `[${x}]`)),
    })),
  );
});

test('random values convert to random type constraints as they do in OpenTofu', async () => {
  const arbitrary = pairs(4).chain(({ type, literals }) => literals.map((literal) => ({ type, literal })));
  const cases = fc.sample(arbitrary, {
    seed: Number(process.env.EXPRESSION_SEED ?? 1),
    numRuns: 300,
    unbiased: true,
  });
  const blocks = cases.map(
    ({ type, literal }, index) => `variable "v${index}" {\n type = ${type}\n default = ${literal}\n}\n`,
  );
  const folderOf = (indexes: number[]) =>
    temporaryFolder({ 'main.tf': indexes.map((index) => blocks[index]).join('') });
  const passing = async (indexes: number[]) => {
    const { stdout } = await tofu(folderOf(indexes), ['validate', '-json']);
    const rejected = new Set(
      JSON.parse(stdout)
        .diagnostics.filter(({ severity }) => severity === 'error')
        .map(({ range }) => Math.floor((range.start.line - 1) / 4)),
    );
    return indexes.filter((_, position) => !rejected.has(position));
  };
  // OpenTofu converts a default when it loads the file and again when it uses it, and either can fail.
  const accepted = await passing(await passing([...cases.keys()]));
  const answers = askConsole(
    accepted.flatMap((index) => [`var.v${index}`, `type(var.v${index})`]),
    folderOf(accepted),
  );

  const disagreements = cases.flatMap(({ type, literal }, index) => {
    const at = 2 * accepted.indexOf(index);
    const theirs = at < 0 ? 'an error' : `${answers[at]} ${compactType(answers[at + 1]!)}`;
    const wanted = parseTypeConstraint(parsed(type)).type;
    const loaded = tryConvert(run(literal), wanted);
    const value = loaded instanceof ValueError ? loaded : tryConvert(loaded, wanted);
    const ours = value instanceof ValueError ? 'an error' : `${showValue(value)} ${showType(typeOf(value))}`;
    return ours === theirs ? [] : [{ type, literal, ours, theirs }];
  });
  expect(disagreements).toEqual([]);
  expect(accepted.length).toBeGreaterThan(180);
});
