import { add, approximate, truncate } from '../../common/values/arithmetic.ts';
import {
  bitLength,
  compareNumbers,
  type ExactNumber,
  isInfinite,
  isInteger,
  numberFromBigInt,
  numberFromDouble,
} from '../../common/values/number.ts';
import { listType, numberType } from '../../common/values/type.ts';
import {
  isWhollyKnown,
  listValue,
  numberValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { type FunctionDefinition, FunctionError } from './definition.ts';
import { logarithm, power } from './doubles.ts';
import {
  convertArgument,
  expectKind,
  type Family,
  integerAt,
  itemsAt,
  markedWhenKnown,
  number,
  numberOf,
  textOf,
  typed,
} from './signature.ts';

const MAX_RANGE_LENGTH = 1024;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const givesNumber = { returns: numberType, neverNull: true };

function ofNumber(compute: (given: ExactNumber) => ExactNumber): FunctionDefinition {
  return {
    ...givesNumber,
    parameters: [number('num')],
    call: ([given]) => numberValue(compute(numberOf(given))),
  };
}

function roundToward(direction: 1n | -1n): FunctionDefinition {
  return ofNumber((given) => {
    const whole = truncate(given);
    if (whole === undefined) return given;
    const step = !isInteger(given) && given.negative === direction < 0n ? direction : 0n;
    return { ...numberFromBigInt(whole + step), precision: given.precision };
  });
}

function ofDoubles(second: string, compute: (a: number, b: number) => number): FunctionDefinition {
  const doubleAt = (args: readonly Value[], position: number): number => {
    const given = numberOf(args[position]);
    const double = approximate(given);
    if (!Number.isFinite(double) && !isInfinite(given))
      throw new FunctionError('the number is too large', position);
    return double;
  };
  return {
    ...givesNumber,
    parameters: [number('num'), number(second)],
    call(args) {
      const result = compute(doubleAt(args, 0), doubleAt(args, 1));
      if (Number.isNaN(result)) throw new FunctionError('the result is not a real number');
      return numberValue({
        ...numberFromDouble(result),
        negative: result < 0 || Object.is(result, -0),
        precision: 53,
      });
    },
  };
}

function extreme(side: 1 | -1): FunctionDefinition {
  return {
    ...givesNumber,
    parameters: [],
    variadic: number('numbers'),
    call(args) {
      if (args.length === 0) throw new FunctionError('at least one number is required');
      return args.reduce((best, next) =>
        compareNumbers(numberOf(next), numberOf(best)) * side > 0 ? next : best,
      );
    },
  };
}

function plus(a: ExactNumber, b: ExactNumber): ExactNumber {
  const sum = add(a, b);
  if (!sum) throw new FunctionError("opposite infinities can't be added");
  return sum;
}

function parseInteger(args: readonly Value[]): Value {
  const given = textOf(expectKind(args, 0, 'string'));
  const base = integerAt(args, 1);

  if (base < 2 || base > DIGITS.length) throw new FunctionError(`it must be from 2 to ${DIGITS.length}`, 1);
  const unsigned = /^[+-]?(\w+)$/.exec(given)?.[1] ?? '?';
  let whole = 0n;
  for (const character of base <= 36 ? unsigned.toLowerCase() : unsigned) {
    const digit = DIGITS.indexOf(character);
    if (digit < 0 || digit >= base) throw new FunctionError('it is not a whole number in that base', 0);
    whole = whole * BigInt(base) + BigInt(digit);
  }
  const parsed = numberFromBigInt(given.startsWith('-') ? -whole : whole);
  return numberValue({ ...parsed, precision: Math.max(64, bitLength(whole)) });
}

function range(args: readonly Value[]): Value {
  const given = args.map(numberOf);
  const [start, end, givenStep] =
    given.length === 1 ? [{ ...numberFromDouble(0), precision: 53 }, ...given] : given;
  if (!start || !end || given.length > 3) throw new FunctionError('one, two or three arguments are required');
  const order = compareNumbers(end, start);
  const step = givenStep ?? numberFromDouble(order < 0 ? -1 : 1);
  const direction = step.negative && step.magnitude > 0n ? -1 : 1;
  if (order * direction < 0) throw new FunctionError('the step leads away from the end', 2);
  const items: Value[] = [];
  for (let next = start; compareNumbers(end, next) * direction > 0; next = plus(next, step)) {
    if (items.push(numberValue(next)) > MAX_RANGE_LENGTH)
      throw new FunctionError(`a range can have at most ${MAX_RANGE_LENGTH} numbers`);
  }
  return listValue(numberType, items);
}

export const numericFunctions: Family = {
  abs: markedWhenKnown(ofNumber((given) => ({ ...given, negative: false }))),
  ceil: roundToward(1n),
  floor: roundToward(-1n),
  log: ofDoubles('base', (given, base) => logarithm(given) / logarithm(base)),
  pow: ofDoubles('power', power),
  max: extreme(1),
  min: extreme(-1),
  signum: {
    ...givesNumber,
    parameters: [number('num')],
    call: (args) => numberValue(Math.sign(integerAt(args, 0))),
  },
  parseint: {
    neverNull: true,
    returns: (args) => expectKind(args, 0, 'string') && numberType,
    parameters: [typed('number'), number('base')],
    call: parseInteger,
  },
  range: {
    parameters: [],
    variadic: number('params'),
    returns: listType(numberType),
    neverNull: true,
    call: range,
  },
  sum: {
    ...givesNumber,
    parameters: [typed('list')],
    call(args) {
      const items = itemsAt(args, 0);
      if (items.length === 0) throw new FunctionError("an empty list can't be summed", 0);
      if (!items.every(isWhollyKnown)) return unknownValue(numberType);
      return numberValue(items.map((item) => numberOf(convertArgument(item, numberType, 0), 0)).reduce(plus));
    },
  },
};
