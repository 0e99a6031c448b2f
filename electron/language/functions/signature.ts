import { tryConvert, ValueError } from '../../common/values/convert.ts';
import { type ExactNumber, numberToBigInt } from '../../common/values/number.ts';
import { memberTypes } from '../../common/values/unify.ts';
import { kindOf } from '../expressions/access.ts';
import {
  boolType,
  describeType,
  dynamicType,
  numberType,
  stringType,
  type Type,
} from '../../common/values/type.ts';
import {
  boolValue,
  isSequence,
  listValue,
  stringValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import {
  type CallContext,
  type FunctionDefinition,
  FunctionError,
  FunctionRefusal,
  type Parameter,
} from './definition.ts';
import { invoke } from './invoke.ts';

export type Family = Readonly<Record<string, FunctionDefinition>>;
type Options = Omit<Parameter, 'name' | 'type'>;

/** The most elements that one call may make out of less. */
export const MAX_GENERATED_ELEMENTS = 1_000_000;
/** The widest padding or indentation, and the most decimal places. */
const MAX_WIDTH = 1_000_000;

export const parameter = (name: string, type: Type, options: Options = {}): Parameter => ({
  name,
  type,
  ...options,
});
export const text = (name: string, options?: Options): Parameter => parameter(name, stringType, options);
export const number = (name: string, options?: Options): Parameter => parameter(name, numberType, options);
/** Of any type, which must be known for the call to be made. */
export const typed = (name: string, options?: Options): Parameter =>
  parameter(name, dynamicType, { needsType: true, ...options });
/** Of any type, and null or unknown too. */
export const anything = (name: string, options?: Options): Parameter =>
  parameter(name, dynamicType, { allowNull: true, allowUnknown: true, ...options });

/** The argument at a position that the signature guarantees. */
export function argumentAt(args: readonly Value[], position: number): Value {
  const argument = args[position];
  if (!argument) throw new FunctionError('an argument is missing');
  return argument;
}

export function textOf(value: Value | undefined, position?: number): string {
  if (value?.kind !== 'string') throw new FunctionError('a string is required, not null', position);
  return value.value;
}

export function numberOf(value: Value | undefined, position?: number): ExactNumber {
  if (value?.kind !== 'number') throw new FunctionError('a number is required, not null', position);
  return value.value;
}

export function bigIntegerAt(args: readonly Value[], position: number): bigint {
  const integer = numberToBigInt(numberOf(args[position]));
  if (integer === undefined) throw new FunctionError('a whole number is required', position);
  return integer;
}

export function int64At(args: readonly Value[], position: number): bigint {
  const integer = bigIntegerAt(args, position);
  if (BigInt.asIntN(64, integer) !== integer)
    throw new FunctionError('the number must fit in 64 bits', position);
  return integer;
}

export const integerAt = (args: readonly Value[], position: number): number =>
  Number(int64At(args, position));

export function itemsAt(args: readonly Value[], position: number): readonly Value[] {
  const value = argumentAt(args, position);
  if (!isSequence(value)) throw new FunctionError('a list, set or tuple is required', position);
  return value.items;
}

export function convertArgument(value: Value, type: Type, position: number): Value {
  const converted = tryConvert(value, type);
  if (converted instanceof ValueError) throw new FunctionError(converted.message, position, converted.reason);
  return converted;
}

export function checkWidth(width: number): number {
  if (width > MAX_WIDTH) throw new FunctionRefusal(`a width or precision can be at most ${MAX_WIDTH}`);
  return width;
}

export const stringList = (texts: readonly string[]): Value => listValue(stringType, texts.map(stringValue));

/** A function of strings alone. */
export function ofStrings(
  names: readonly string[],
  returns: Type,
  compute: (context: CallContext, ...texts: string[]) => Value,
): FunctionDefinition {
  return {
    parameters: names.map((name) => text(name)),
    returns,
    neverNull: true,
    call: (args, context) => compute(context, ...args.map(textOf)),
  };
}

export function textFunction(
  names: readonly string[],
  compute: (...texts: string[]) => string,
): FunctionDefinition {
  return ofStrings(names, stringType, (_, ...texts) => stringValue(compute(...texts)));
}

export function textPredicate(
  names: readonly string[],
  test: (...texts: string[]) => boolean,
): FunctionDefinition {
  return ofStrings(names, boolType, (_, ...texts) => boolValue(test(...texts)));
}

/** The argument, which may be null or unknown, if its type is of one of these kinds. */
export function expectKind(args: readonly Value[], position: number, ...kinds: Type['kind'][]): Value {
  const value = argumentAt(args, position);
  if (kinds.includes(kindOf(value))) return value;
  const wanted = kinds.join(', ').replace(/, (\w+)$/, ' or $1');
  throw new FunctionError(`a ${wanted} is required, but this is ${describeType(typeOf(value))}`, position);
}

export const elementTypeOf = (collection: Value): Type => memberTypes(typeOf(collection))[0] ?? dynamicType;

/** For a function that gives a different string each time: planning must not fix its result. */
export function impure(definition: FunctionDefinition): FunctionDefinition {
  return {
    ...definition,
    call: (args, context) => {
      if (context.phase !== 'apply') return unknownValue(stringType);
      const fresh = (): Value => definition.call(args, context);
      return context.draw?.(definition, args, fresh) ?? fresh();
    },
  };
}

/** OpenTofu has some functions pass on their arguments' marks only once the result is known. */
export function markedWhenKnown(definition: FunctionDefinition): FunctionDefinition {
  return {
    ...definition,
    parameters: definition.parameters.map((given) => ({ ...given, allowMarked: true })),
    call: (args, context) => invoke(definition, args, context),
  };
}
