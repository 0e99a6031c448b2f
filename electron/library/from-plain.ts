import { isDeepStrictEqual } from 'node:util';
import { collectBlocks, holdsOne } from '../common/schema/block-values.ts';
import { impliedType, nestedBlockType } from '../common/schema/implied-type.ts';
import type { BlockSchema, Nested } from '../common/schema/schema.ts';
import { convert, ValueError } from '../common/values/convert.ts';
import { fail } from '../common/values/diagnostics.ts';
import { unmark } from '../common/values/marks.ts';
import { parseNumber } from '../common/values/number.ts';
import {
  attributeStep,
  formatPath,
  indexStep,
  keyStep,
  type Path,
  type PathStep,
} from '../common/values/path.ts';
import { didYouMean } from '../common/values/suggest.ts';
import { dynamicType, type Type, typesCompatible } from '../common/values/type.ts';
import {
  boolValue,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
  unknownValue,
  type Value,
} from '../common/values/value.ts';
import { childAt } from '../common/values/walk.ts';
import { originOf, toPlain } from './to-plain.ts';
import { Decimal, unknown } from './values.ts';

const MAX_DEPTH = 200;

/** A part of the caller's value. */
interface Part {
  readonly plain: unknown;
  readonly path: Path;
  /** What stood in this place when we handed the value out, if we did. */
  readonly origin: Value | undefined;
}

function childOf({ path, origin }: Part, step: PathStep, plain: unknown): Part {
  if (path.length >= MAX_DEPTH)
    throw new ValueError(path.slice(0, 1), 'the value is nested too deeply, or contains itself');
  return { plain, path: [...path, step], origin: originOf(plain) ?? (origin && childAt(origin, step)) };
}

function itemsOf(part: Part): Part[] | undefined {
  if (!Array.isArray(part.plain) && !(part.plain instanceof Set)) return undefined;
  return Array.from(part.plain as Iterable<unknown>, (item, index) => childOf(part, indexStep(index), item));
}

function entriesOf(part: Part, stepTo: (key: string) => PathStep): Map<string, Part> | undefined {
  const { plain } = part;
  if (typeof plain !== 'object' || plain === null) return undefined;
  // By depth and not by identity, so that objects of another realm pass too.
  const prototype: unknown = Object.getPrototypeOf(plain);
  if (!(plain instanceof Map) && prototype !== null && Object.getPrototypeOf(prototype) !== null)
    return undefined;
  const entries: [unknown, unknown][] = plain instanceof Map ? [...plain] : Object.entries(plain);
  const given = entries.filter(([, item]) => item !== undefined);
  return new Map(given.map(([key, item]) => [String(key), childOf(part, stepTo(String(key)), item)]));
}

function attributesOf(part: Part, known: ReadonlyMap<string, Type>): (name: string) => Part {
  const entries = entriesOf(part, attributeStep);
  if (!entries) throw new ValueError(part.path, 'a plain object is required');
  for (const [name, { path }] of entries) {
    if (known.has(name)) continue;
    throw new ValueError(path, `there is no such attribute.${didYouMean(name, known.keys())}`);
  }
  return (name) =>
    entries.get(name) ?? { plain: undefined, path: [...part.path, attributeStep(name)], origin: undefined };
}

function readScalar({ plain, path }: Part): Value {
  if (plain === null || plain === undefined) return nullValue();
  if (plain === unknown) return unknownValue();
  if (typeof plain === 'string') return stringValue(plain);
  if (typeof plain === 'boolean') return boolValue(plain);
  if (typeof plain === 'bigint' || plain === Infinity || plain === -Infinity) return numberValue(plain);
  if (typeof plain !== 'number' && !(plain instanceof Decimal)) {
    const kind = typeof plain === 'object' ? plain.constructor?.name : typeof plain;
    throw new ValueError(path, `a ${kind} is not a value that a provider can hold`);
  }
  if (Number.isInteger(plain) && !Number.isSafeInteger(plain)) {
    throw new ValueError(path, 'a whole number this large may have lost digits; pass a bigint');
  }
  // By its digits, so that 0.1 is the same number as in a configuration file.
  const number = parseNumber(String(plain));
  if (!number) throw new ValueError(path, 'NaN is not a number that a provider can hold');
  return numberValue(number);
}

function read(part: Part, type: Type): Value {
  const { plain, path, origin } = part;
  const fits = origin !== undefined && typesCompatible(typeOf(origin), type);
  if (fits && isDeepStrictEqual(toPlain(origin), plain)) return unmark(origin);

  const element = 'element' in type ? type.element : dynamicType;
  const items = itemsOf(part);
  if (items) {
    const typeAt = (index: number): Type => (type.kind === 'tuple' && type.elements[index]) || element;
    return convert(tupleValue(items.map((item, index) => read(item, typeAt(index)))), type, path);
  }
  if (type.kind === 'object' && typeof plain === 'object' && plain !== null) {
    const attribute = attributesOf(part, type.attributes);
    return objectValue(
      Array.from(type.attributes, ([name, wanted]) => [name, read(attribute(name), wanted)]),
    );
  }
  const entries = entriesOf(part, keyStep);
  const value = entries
    ? objectValue(Array.from(entries, ([key, item]) => [key, read(item, element)]))
    : readScalar(part);
  return convert(value, type, path);
}

function readBlocks(part: Part, nested: Nested): Value {
  if (part.plain === undefined || part.plain === null) return collectBlocks(nested, []);
  if (part.plain === unknown) return unknownValue(nestedBlockType(nested));
  if (holdsOne(nested)) return readBlock(part, nested.block);
  const blocks =
    nested.nesting === 'map' ? entriesOf(part, keyStep) : itemsOf(part)?.map((item) => ['', item] as const);
  if (!blocks) {
    const holder = nested.nesting === 'map' ? 'an object of blocks by label' : 'an array of blocks';
    throw new ValueError(part.path, `${holder} is required`);
  }
  return collectBlocks(
    nested,
    [...blocks].map(([label, item]) => [label, readBlock(item, nested.block)]),
  );
}

function readBlock(part: Part, block: BlockSchema): Value {
  if (part.plain === unknown) return unknownValue(impliedType(block));
  const member = attributesOf(part, impliedType(block).attributes);
  return objectValue([
    ...Array.from(block.attributes, ([name, { type }]) => [name, read(member(name), type)] as const),
    ...Array.from(block.blocks, ([name, nested]) => [name, readBlocks(member(name), nested)] as const),
  ]);
}

function readField(field: string, plain: unknown, readPart: (part: Part) => Value): Value {
  try {
    return readPart({ plain, path: [], origin: originOf(plain) });
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    const where = formatPath([attributeStep(field), ...error.path]);
    return fail('Invalid value', `${where}: ${error.reason}`, { path: error.path });
  }
}

/** Attributes that are left out are null. `field` names the value in messages. Throws `DiagnosticError`. */
export function valueFromPlain(field: string, plain: unknown, type: Type): Value {
  return readField(field, plain, (part) => read(part, type));
}

/** As `valueFromPlain`, and child blocks that are left out are empty. The whole may be null, but not missing. */
export function blockFromPlain(field: string, plain: unknown, block: BlockSchema): Value {
  return plain === null
    ? nullValue(impliedType(block))
    : readField(field, plain, (part) => readBlock(part, block));
}
