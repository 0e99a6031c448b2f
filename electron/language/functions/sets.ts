import { withMarks } from '../../common/values/marks.ts';
import { lengthBounds, lengthRefinements } from '../../common/values/refine.ts';
import { memberKey, setValue } from '../../common/values/set.ts';
import {
  dynamicType,
  listType,
  setType,
  tupleType,
  type Type,
  typesEqual,
} from '../../common/values/type.ts';
import { memberTypes, unifyTypes } from '../../common/values/unify.ts';
import {
  isSequence,
  isWhollyKnown,
  listValue,
  tupleValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { kindOf } from '../expressions/access.ts';
import { marksOf } from '../expressions/deep-marks.ts';
import { type FunctionDefinition, FunctionError, FunctionRefusal } from './definition.ts';
import {
  convertArgument,
  elementTypeOf,
  expectKind,
  type Family,
  itemsAt,
  MAX_GENERATED_ELEMENTS,
  parameter,
  typed,
} from './signature.ts';

type Items = readonly Value[];

const anySet = setType(dynamicType);
const MIXED_ELEMENTS = 'all its elements must have the same type';
const NO_COMMON_TYPE = "the sets' elements must have a common type";

/** An empty set of no particular type has no say. */
function commonElementType(args: Items): Type {
  const hasSay = (set: Value): boolean =>
    !(set.kind === 'set' && set.items.length === 0 && set.element.kind === 'dynamic');
  const element = unifyTypes(args.filter(hasSay).map(elementTypeOf));
  if (!element) throw new FunctionError(NO_COMMON_TYPE);
  return element;
}

function setOperation(combine: (a: Items, b: Items) => Items, needsAllKnown: boolean): FunctionDefinition {
  return {
    parameters: [parameter('first_set', anySet)],
    variadic: parameter('other_sets', anySet),
    returns: (args) => setType(commonElementType(args)),
    neverNull: true,
    call(args) {
      const element = commonElementType(args);
      const sets = args.map((set, position) => convertArgument(set, setType(element), position));
      if (needsAllKnown && !sets.every(isWhollyKnown)) return unknownValue(setType(element));
      const [type = element, ...others] = sets.map(elementTypeOf);
      if (!others.every((other) => typesEqual(other, type))) throw new FunctionError(NO_COMMON_TYPE);
      return setValue(type, sets.map((_, position) => itemsAt(sets, position)).reduce(combine));
    },
  };
}

function keepIfShared(shared: boolean): (a: Items, b: Items) => Items {
  return (a, b) => {
    const keys = new Set(b.map(memberKey));
    return a.filter((item) => keys.has(memberKey(item)) === shared);
  };
}

/** Beyond these, OpenTofu stops estimating the size of a product that is not known yet. */
const MAX_ESTIMATED_FACTOR = 1024;
const MAX_ESTIMATED_PRODUCT = 2048;

function unknownProduct(type: Type, args: Items): Value {
  const longest = args.map((value) => lengthBounds(value)[1]);
  const most = longest.reduce((product, length) => product * length);
  if (longest.some((length) => length > MAX_ESTIMATED_FACTOR) || most > MAX_ESTIMATED_PRODUCT)
    return unknownValue(type);
  return unknownValue(type, lengthRefinements(Math.min(most, 1), most));
}

function setProduct(args: Items): Value {
  if (args.length < 2) throw new FunctionError('at least two arguments are required');
  const types = args.map((_, position) => {
    const element = unifyTypes(memberTypes(typeOf(expectKind(args, position, 'list', 'set', 'tuple'))));
    if (!element) throw new FunctionError(MIXED_ELEMENTS, position);
    return element;
  });
  const element = tupleType(types);
  const ordered = args.every((value) => kindOf(value) !== 'set');
  const isSized = (value: Value): boolean =>
    isSequence(value) && lengthBounds(value)[0] === value.items.length;
  if (!args.every(isSized))
    return withMarks(unknownProduct(ordered ? listType(element) : setType(element), args), marksOf(args));

  const size = args.reduce((product, _, position) => product * itemsAt(args, position).length, 1);
  if (size > MAX_GENERATED_ELEMENTS)
    throw new FunctionRefusal(`a product can have at most ${MAX_GENERATED_ELEMENTS} elements`);
  let rows: Items[] = size === 0 ? [] : [[]];
  for (const [position, type] of types.entries()) {
    const column = itemsAt(args, position).map((item) => convertArgument(item, type, position));
    if (size > 0 && !column.every((item) => typesEqual(typeOf(item), type)))
      throw new FunctionError(MIXED_ELEMENTS, position);
    rows = rows.flatMap((row) => column.map((item) => [...row, item]));
  }
  return withMarks((ordered ? listValue : setValue)(element, rows.map(tupleValue)), marksOf(args));
}

export const setFunctions: Family = {
  setunion: setOperation((a, b) => [...a, ...b], false),
  setintersection: setOperation(keepIfShared(true), true),
  setsubtract: {
    ...setOperation(keepIfShared(false), true),
    parameters: [parameter('a', anySet), parameter('b', anySet)],
    variadic: undefined,
  },
  setproduct: {
    parameters: [],
    variadic: typed('sets', { allowMarked: true, allowUnknown: true }),
    returns: dynamicType,
    neverNull: true,
    call: setProduct,
  },
};
