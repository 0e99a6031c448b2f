import { convert, ValueError } from '../../common/values/convert.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { hasMark, isSensitive } from '../../common/values/marks.ts';
import { numberToBigInt } from '../../common/values/number.ts';
import { sortedEntries } from '../../common/values/text.ts';
import { boolType, describeType, numberType, type Type } from '../../common/values/type.ts';
import { EPHEMERAL, isMapping, isWhollyKnown, typeOf, type Value } from '../../common/values/value.ts';
import type { Repetition } from '../../language/config/model.ts';
import { evaluate } from '../../language/expressions/evaluate.ts';
import type { Scope } from '../../language/expressions/scope.ts';
import type { Repeat } from './instances.ts';

const MAX_COUNT = 1_000_000;
const SINGLE: readonly Repeat[] = [{ key: undefined }];
const STAND_IN: readonly Repeat[] = [{ key: undefined, standIn: true }];

type Refuse = (detail: string) => never;

function convertOr(value: Value, type: Type, refuse: Refuse): Value {
  try {
    return convert(value, type);
  } catch (error) {
    if (error instanceof ValueError) refuse(`is unsuitable: ${error.reason}.`);
    throw error;
  }
}

function countRepeats(value: Value, refuse: Refuse): Repeat[] | undefined {
  const number = convertOr(value, numberType, refuse);
  if (number.kind !== 'number') return undefined;
  const count = numberToBigInt(number.value);
  if (count === undefined || count < 0n) refuse('must be a whole number, zero or more.');
  if (count > MAX_COUNT) refuse(`must not be more than ${MAX_COUNT}.`);
  return Array.from({ length: Number(count) }, (_, key) => ({ key }));
}

function forEachRepeats(value: Value, refuse: Refuse): Repeat[] | undefined {
  if (isSensitive(value)) refuse('is sensitive, and the keys would show in the addresses of the instances.');
  const type = typeOf(value);
  if (!['map', 'object', 'set', 'dynamic'].includes(type.kind)) {
    refuse(
      `must be a map, or a set of strings, but this is ${describeType(type)}. toset() makes a set of a list.`,
    );
  }
  if (isMapping(value)) return sortedEntries(value.entries).map(([key, eachValue]) => ({ key, eachValue }));
  if (value.kind !== 'set' || !isWhollyKnown(value)) return undefined;
  return value.items.map((item) =>
    item.kind === 'string'
      ? { key: item.value, eachValue: item }
      : refuse('must be a set of strings, without nulls.'),
  );
}

function enabledRepeats(value: Value, refuse: Refuse): readonly Repeat[] | undefined {
  if (isSensitive(value)) refuse('is sensitive, and would show in whether the object exists.');
  const enabled = convertOr(value, boolType, refuse);
  return enabled.kind === 'bool' ? (enabled.value ? SINGLE : []) : undefined;
}

const EXPANDERS = { count: countRepeats, for_each: forEachRepeats, enabled: enabledRepeats };

/** The instances that a block has. While validating there is always one, which stands for any. */
export function expand(repetition: Repetition | undefined, scope: Scope): readonly Repeat[] {
  if (!repetition) return SINGLE;
  const { kind, expression } = repetition;
  const refuse: Refuse = (detail) =>
    fail(`Invalid ${kind} argument`, `The "${kind}" value ${detail}`, { range: expression.range });
  const value = evaluate(expression, scope);
  if (value.kind === 'null') refuse('is null.');
  if (hasMark(value, EPHEMERAL)) refuse('is ephemeral, but instances must be the same from plan to apply.');
  const repeats = EXPANDERS[kind](value, refuse);
  if (scope.functions?.phase === 'validate') return STAND_IN;
  return (
    repeats ??
    refuse(
      'depends on something that is not known until apply. Derive it from the configuration, or first apply what it needs as a target.',
    )
  );
}
