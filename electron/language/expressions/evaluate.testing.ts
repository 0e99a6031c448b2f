import { parseExpression } from '../../common/syntax/parse.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { stepSelector } from '../../common/values/path.ts';
import {
  boolType,
  dynamicType,
  listType,
  mapType,
  numberType,
  objectType,
  setType,
  stringType,
  tupleType,
} from '../../common/values/type.ts';
import { EPHEMERAL, stringValue, unknownValue, type Value } from '../../common/values/value.ts';
import type { FunctionContext } from '../functions/definition.ts';
import { evaluate } from './evaluate.ts';
import type { Scope } from './scope.ts';

const record = objectType([
  ['a', stringType],
  ['b', numberType],
]);

/** `var.NAME` is unknown and of this type. */
export const unknownTypes = {
  string: stringType,
  number: numberType,
  bool: boolType,
  any: dynamicType,
  list: listType(stringType),
  set: setType(stringType),
  map: mapType(stringType),
  object: record,
  objects: listType(record),
  tuple: tupleType([stringType, numberType]),
};

/** Besides the unknowns there is `var.ephemeral`, a known string. */
export function sampleScope(
  functions: Partial<FunctionContext> = {},
  more: Record<string, Value> = {},
): Scope {
  const variables = new Map([
    ...Object.entries(unknownTypes).map(([name, type]) => [name, unknownValue(type)] as const),
    ['ephemeral', withMarks(stringValue('1'), EPHEMERAL)],
    ...Object.entries(more),
  ]);
  return {
    functions: { folder: '.', phase: 'apply', ...functions },
    resolve({ root, steps: [name], range }) {
      const value = root === 'var' && name ? variables.get(String(stepSelector(name))) : undefined;
      return { value: value ?? fail('Undeclared', root, { range }), consumed: 1 };
    },
  };
}

export function parsed(source: string) {
  const { expression, diagnostics } = parseExpression(source, 'test.tf');
  if (!expression) throw new Error(`${source}: ${new DiagnosticError(diagnostics).message}`);
  return expression;
}

export const run = (source: string, scope = sampleScope()) => evaluate(parsed(source), scope);

/** Each error's text and the source that it marks. Anything but a `DiagnosticError` is thrown on. */
export function problemsOf(source: string, scope = sampleScope()) {
  try {
    run(source, scope);
    return [];
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw new Error(`${source} throws`, { cause: error });
    return error.diagnostics.map(({ summary, detail, range }) => ({
      marked: range && source.slice(range.start.offset, range.end.offset),
      text: `${summary}: ${detail}`,
    }));
  }
}
