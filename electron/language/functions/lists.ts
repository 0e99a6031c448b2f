import { isUntyped } from '../../common/values/convert.ts';
import { valueKey } from '../../common/values/equality.ts';
import { withMarks } from '../../common/values/marks.ts';
import { lengthBounds } from '../../common/values/refine.ts';
import { dynamicType, listType, stringType, tupleType, type Type } from '../../common/values/type.ts';
import { memberTypes, unifyTypes } from '../../common/values/unify.ts';
import {
  isSequence,
  isUnknown,
  isWhollyKnown,
  listValue,
  type Marks,
  tupleValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { kindOf } from '../expressions/access.ts';
import { marksOf, withoutOwnMarks } from '../expressions/deep-marks.ts';
import { type FunctionDefinition, FunctionError } from './definition.ts';
import {
  argumentAt,
  convertArgument,
  elementTypeOf,
  expectKind,
  type Family,
  int64At,
  integerAt,
  itemsAt,
  number,
  parameter,
  typed,
} from './signature.ts';

const anyList = listType(dynamicType);
const marked = { allowMarked: true };

/** Items in the same kind of sequence as `source`, and with its marks. */
function rebuild(source: Value, items: readonly Value[]): Value {
  return withMarks(
    source.kind === 'tuple' ? tupleValue(items) : listValue(elementTypeOf(source), items),
    source.marks,
  );
}

function wrappedIndex(args: readonly Value[], length: number): number {
  if (length === 0) throw new FunctionError('it is empty', 0);
  return (Number(int64At(args, 1) % BigInt(length)) + length) % length;
}

function elementType(args: readonly Value[]): Type {
  const type = typeOf(expectKind(args, 0, 'list', 'tuple'));
  if (type.kind !== 'tuple') return elementTypeOf(argumentAt(args, 0));
  return (
    (args[1]?.kind === 'number' && type.elements[wrappedIndex(args, type.elements.length)]) || dynamicType
  );
}

function sliceBounds(args: readonly Value[]): [start: number | undefined, end: number | undefined] {
  const list = expectKind(args, 0, 'list', 'tuple');
  const length = list.kind === 'unknown' && kindOf(list) === 'list' ? Infinity : lengthBounds(list)[1];
  const [start, end] = [1, 2].map((position) => {
    if (args[position]?.kind === 'unknown') return undefined;
    const index = integerAt(args, position);
    if (index < 0 || index > length)
      throw new FunctionError('it must be from 0 to the length of the list', position);
    return index;
  });
  if (start !== undefined && end !== undefined && start > end)
    throw new FunctionError("it can't be past the end index", 1);
  return [start, end];
}

function sliceType(args: readonly Value[]): Type {
  const [start, end] = sliceBounds(args);
  const type = typeOf(argumentAt(args, 0));
  if (type.kind !== 'tuple') return type;
  return start === undefined || end === undefined ? dynamicType : tupleType(type.elements.slice(start, end));
}

/** Lists whose elements have a common type make a list. */
function commonListType(args: readonly Value[]): Type | undefined {
  if (args.length === 0) throw new FunctionError('at least one argument is required');
  return args.every((value) => kindOf(value) === 'list') ? unifyTypes(args.map(typeOf)) : undefined;
}

function concatType(args: readonly Value[]): Type {
  const list = commonListType(args);
  if (list) return list;
  const elements: (readonly Type[])[] = [];
  for (const position of args.keys()) {
    const value = expectKind(args, position, 'list', 'tuple');
    if (isUnknown(value) && kindOf(value) === 'list') return dynamicType;
    elements.push(isSequence(value) ? value.items.map(typeOf) : memberTypes(typeOf(value)));
  }
  return tupleType(elements.flat());
}

function concat(args: readonly Value[]): Value {
  const list = commonListType(args);
  const parts = args.map((value, position) =>
    list ? convertArgument(value, list, position) : expectKind(args, position, 'list', 'tuple'),
  );
  const items = parts.flatMap((_, position) => itemsAt(parts, position));
  return withMarks(
    list ? listValue(memberTypes(list)[0] ?? dynamicType, items) : tupleValue(items),
    marksOf(args),
  );
}

function flatten(args: readonly Value[]): Value {
  const items: Value[] = [];
  let marks: Marks = 0;
  let known = true;
  const gather = (value: Value): void => {
    if (value.kind === 'null' || !['list', 'set', 'tuple'].includes(kindOf(value))) {
      known &&= !(isUnknown(value) && isUntyped(value) && !value.marks);
      items.push(value);
      return;
    }
    marks |= value.marks ?? 0;
    const [fewest, most] = lengthBounds(value);
    if (isSequence(value) && fewest === most) value.items.forEach(gather);
    else known = false;
  };
  gather(expectKind(args, 0, 'list', 'set', 'tuple'));
  return withMarks(known ? tupleValue(items) : unknownValue(), marks);
}

function chunkList(args: readonly Value[]): Value {
  const list = withoutOwnMarks(argumentAt(args, 0));
  const items = itemsAt(args, 0);
  const size = integerAt(args, 1) || items.length;
  if (size < 0) throw new FunctionError("it can't be negative", 1);
  const chunks: Value[] = [];
  for (let start = 0; start < items.length; start += size)
    chunks.push(rebuild(list, items.slice(start, start + size)));
  return withMarks(listValue(typeOf(list), chunks), marksOf(args));
}

/** Drops some of a list's items, which takes knowing them all. */
function filtering(type: Type, filter: (items: readonly Value[]) => Value[]): FunctionDefinition {
  return {
    parameters: [parameter('list', type)],
    returns: (args) => typeOf(argumentAt(args, 0)),
    neverNull: true,
    call(args) {
      const list = argumentAt(args, 0);
      return isWhollyKnown(list) ? rebuild(list, filter(itemsAt(args, 0))) : unknownValue(typeOf(list));
    },
  };
}

export const listFunctions: Family = {
  element: {
    parameters: [typed('list', marked), number('index')],
    returns: elementType,
    call(args) {
      const { marks } = expectKind(args, 0, 'list', 'tuple');
      const items = itemsAt(args, 0);
      return withMarks(argumentAt(items, wrappedIndex(args, items.length)), marks);
    },
  },
  slice: {
    parameters: [typed('list', marked), number('start_index'), number('end_index')],
    returns: sliceType,
    neverNull: true,
    call: (args) => rebuild(argumentAt(args, 0), itemsAt(args, 0).slice(...sliceBounds(args))),
  },
  reverse: {
    parameters: [typed('list', marked)],
    returns(args) {
      const list = expectKind(args, 0, 'list', 'set', 'tuple');
      return kindOf(list) === 'tuple'
        ? tupleType(memberTypes(typeOf(list)).toReversed())
        : listType(elementTypeOf(list));
    },
    neverNull: true,
    call: (args) => rebuild(argumentAt(args, 0), itemsAt(args, 0).toReversed()),
  },
  concat: {
    parameters: [],
    variadic: typed('seqs', marked),
    returns: concatType,
    neverNull: true,
    call: concat,
  },
  flatten: { parameters: [typed('list', marked)], returns: dynamicType, neverNull: true, call: flatten },
  chunklist: {
    parameters: [parameter('list', anyList, marked), number('size', marked)],
    returns: (args) => listType(typeOf(argumentAt(args, 0))),
    neverNull: true,
    call: chunkList,
  },
  compact: filtering(listType(stringType), (items) =>
    items.filter((item) => item.kind === 'string' && item.value !== ''),
  ),
  distinct: filtering(anyList, (items) => {
    const seen = new Set<string>();
    return items.filter((item) => seen.size < seen.add(valueKey(item)).size);
  }),
};
