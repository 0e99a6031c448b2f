import { isJsonArray, isJsonNumber, isJsonObject, type Json } from '../../common/json/json.ts';
import { attributeAsBlocks, holdsOne } from '../../common/schema/block-values.ts';
import type { AttributeSchema, BlockSchema, Nested } from '../../common/schema/schema.ts';
import { printHeredoc, printKey, printValue, quoteString } from '../../common/syntax/print.ts';
import { compareText, sortedEntries } from '../../common/values/text.ts';
import { dynamicType, type Type } from '../../common/values/type.ts';
import {
  attributeOf,
  isMapping,
  isNull,
  isSequence,
  stringValue,
  type Value,
} from '../../common/values/value.ts';
import { stringsIn } from './secret-texts.ts';

/** What is written in place of literals. */
export interface Substitutes {
  /** JSON documents, by what `jsonencode` makes of them. */
  readonly documents: ReadonlyMap<string, Json>;
  isSecret(text: string): boolean;
  /** An expression for a variable that holds the value. `names` say where it stands. */
  variable(value: Value, names: readonly string[]): string;
  /** `argument` is absent under a key of the user's choosing. */
  reference(text: string, argument: string | undefined): string | undefined;
}

interface Place {
  readonly substitutes: Substitutes;
  readonly indent: string;
  readonly names: readonly string[];
  readonly argument?: string;
  /** A heredoc would leave the comma on a line of its own. */
  readonly inList?: boolean;
  readonly takesBlocks?: boolean;
}

const INDENT = '  ';
const SHORT_LIST = 60;
const NAMING = /^(?:name|identifier|title|path)$/;
const LABELLING = /^(?:tags|labels|annotations)$/;
const CONVERSIONS: Partial<Record<Value['kind'], string>> = { list: 'tolist', set: 'toset', map: 'tomap' };

const deeper = (place: Place): Place => ({ ...place, indent: place.indent + INDENT });
const named = (place: Place, name: string, argument?: string): Place => ({
  ...place,
  names: [...place.names, name],
  argument,
  inList: false,
});

function listSource(items: readonly string[], { indent }: Place): string {
  const inline = items.join(', ');
  if ((inline.length <= SHORT_LIST || items.length === 1) && !inline.includes('\n')) return `[${inline}]`;
  return `[\n${items.map((item) => `${indent}${INDENT}${item},\n`).join('')}${indent}]`;
}

function objectSource(entries: readonly (readonly [string, string])[], { indent }: Place): string {
  const lines = entries.map(([key, item]) => `${indent}${INDENT}${printKey(key)} = ${item}\n`);
  return lines.length === 0 ? '{}' : `{\n${lines.join('')}${indent}}`;
}

function textSource(text: string, place: Place): string {
  const { substitutes } = place;
  if (substitutes.isSecret(text)) return substitutes.variable(stringValue(text), place.names);
  return (
    substitutes.reference(text, place.argument) ??
    (place.inList ? undefined : printHeredoc(text, place.indent)) ??
    quoteString(text)
  );
}

function jsonSource(json: Json, place: Place): string {
  const inner = deeper(place);
  if (isJsonObject(json)) {
    // The order of keys means nothing to `jsonencode`, so the short ones go first, where they line up.
    const members = [...json].map(([key, item]) => [key, jsonSource(item, named(inner, key))] as const);
    return objectSource(
      members.sort(([, a], [, b]) => Number(a.includes('\n')) - Number(b.includes('\n'))),
      place,
    );
  }
  if (isJsonArray(json))
    return listSource(
      json.map((item) => jsonSource(item, { ...inner, inList: true })),
      place,
    );
  return typeof json === 'string' ? textSource(json, place) : isJsonNumber(json) ? json.digits : String(json);
}

/** A secret in a key or a number, or one that spans several values, cannot be taken out of a document. */
function stringSource(text: string, place: Place): string {
  const { substitutes } = place;
  const json = substitutes.documents.get(text);
  const hidesSecret = (part: Json): boolean => {
    if (isJsonObject(part))
      return [...part].some(([key, item]) => substitutes.isSecret(key) || hidesSecret(item));
    return isJsonArray(part)
      ? part.some(hidesSecret)
      : isJsonNumber(part) && substitutes.isSecret(part.digits);
  };
  const showsSecret = (part: Json): boolean =>
    isJsonObject(part) || isJsonArray(part)
      ? [...part.values()].some(showsSecret)
      : typeof part === 'string' && substitutes.isSecret(part);
  if (json === undefined || hidesSecret(json) || (substitutes.isSecret(text) && !showsSecret(json)))
    return textSource(text, place);
  return `jsonencode(${jsonSource(json, { ...place, argument: undefined })})`;
}

function valueSource(value: Value, type: Type, place: Place): string {
  if (value.kind === 'string') return stringSource(value.value, place);
  if (!isSequence(value) && !isMapping(value)) return printValue(value);
  if (isMapping(value) && [...value.entries.keys()].some((key) => place.substitutes.isSecret(key)))
    return place.substitutes.variable(value, place.names);
  const inner = deeper(place);
  const typeAt = (key: string): Type =>
    ('element' in type ? type.element : type.kind === 'object' ? type.attributes.get(key) : undefined) ??
    dynamicType;
  const source = isSequence(value)
    ? listSource(
        value.items.map((item) => valueSource(item, typeAt(''), { ...inner, inList: true })),
        place,
      )
    : objectSource(
        sortedEntries(value.entries).map(([key, item]) => [
          key,
          valueSource(item, typeAt(key), named(inner, key, type.kind === 'object' ? key : undefined)),
        ]),
        place,
      );
  // Where any type will do, brackets alone would make a tuple or an object.
  const conversion = type.kind === 'dynamic' ? CONVERSIONS[value.kind] : undefined;
  return conversion ? `${conversion}(${source})` : source;
}

/** What names the object, then what is required, then the rest. */
function writtenAttributes(block: BlockSchema, object: Value): [string, AttributeSchema, Value][] {
  const rank = ([name, { required }]: [string, AttributeSchema, Value]): number =>
    NAMING.test(name) ? 0 : required ? 1 : name === 'description' ? 2 : 3;
  const written: [string, AttributeSchema, Value][] = [];
  for (const [name, attribute] of block.attributes) {
    const value = attributeOf(object, name);
    if (!isNull(value)) written.push([name, attribute, value]);
  }
  return written.sort((a, b) => rank(a) - rank(b) || compareText(a[0], b[0]));
}

function nestedSource(nested: Nested, value: Value, place: Place): string {
  const one = (object: Value, at: Place): string =>
    isMapping(object)
      ? objectSource(
          writtenAttributes(nested.block, object).map(([name, attribute, member]) => [
            name,
            attributeSource(attribute, member, named(deeper(at), name, name)),
          ]),
          at,
        )
      : printValue(object);
  if (holdsOne(nested)) return one(value, place);
  if (isSequence(value))
    return listSource(
      value.items.map((item) => one(item, deeper(place))),
      place,
    );
  const entries = isMapping(value) ? sortedEntries(value.entries) : [];
  return objectSource(
    entries.map(([key, item]) => [key, one(item, named(deeper(place), key))]),
    place,
  );
}

function attributeSource(
  { sensitive, writeOnly, nested, type }: AttributeSchema,
  value: Value,
  place: Place,
): string {
  const holdsSomething =
    value.kind === 'number' ||
    stringsIn(value).length > 0 ||
    (isMapping(value) ? value.entries.size > 0 : isSequence(value) && value.items.length > 0);
  if ((sensitive || writeOnly) && holdsSomething) return place.substitutes.variable(value, place.names);
  return nested ? nestedSource(nested, value, place) : valueSource(value, type, place);
}

function blockSources(name: string, nested: Nested, value: Value, place: Place): string[] {
  const one = (object: Value, label?: string): string => {
    const body = bodySource(nested.block, object, named(deeper(place), name));
    const header = `${place.indent}${name}${label === undefined ? '' : ` ${quoteString(label)}`}`;
    return body === '' ? `${header} {}\n` : `${header} {\n${body}${place.indent}}\n`;
  };
  if (isSequence(value)) return value.items.map((item) => one(item));
  if (!isMapping(value)) return [];
  if (!holdsOne(nested)) return sortedEntries(value.entries).map(([label, item]) => one(item, label));
  return [one(value)].filter((source) => nested.nesting !== 'group' || !source.endsWith('{}\n'));
}

/** The CLIs take blocks for an attribute only in a schema without nested attributes. */
const hasNestedAttributes = ({ attributes, blocks }: BlockSchema): boolean =>
  [...attributes.values()].some(({ nested }) => nested) ||
  [...blocks.values()].some(({ block }) => hasNestedAttributes(block));

function bodySource(block: BlockSchema, object: Value, place: Place): string {
  const [short, long, blocks, labels]: [string[], string[], string[], string[]] = [[], [], [], []];
  for (const [name, attribute, value] of writtenAttributes(block, object)) {
    const hasItems = isSequence(value) && value.items.length > 0 && value.items.every(isMapping);
    const asBlocks =
      hasItems && !attribute.sensitive && place.takesBlocks ? attributeAsBlocks(attribute) : undefined;
    if (asBlocks) {
      blocks.push(blockSources(name, asBlocks, value, place).join('\n'));
      continue;
    }
    const source = attributeSource(attribute, value, named(place, name, name));
    (source.includes('\n') ? (LABELLING.test(name) ? labels : long) : short).push(
      `${place.indent}${name} = ${source}\n`,
    );
  }
  for (const [name, nested] of sortedEntries(block.blocks))
    blocks.push(blockSources(name, nested, attributeOf(object, name), place).join('\n'));
  return [short.join(''), ...long, ...blocks, ...labels].filter((paragraph) => paragraph !== '').join('\n');
}

const takesBlocks = new WeakMap<BlockSchema, boolean>();

/** The lines inside a resource block, not yet lined up. What is null in `config`, which has no marks, is left out. */
export function printBody(block: BlockSchema, config: Value, substitutes: Substitutes): string {
  if (!takesBlocks.has(block)) takesBlocks.set(block, !hasNestedAttributes(block));
  return bodySource(block, config, {
    substitutes,
    indent: INDENT,
    names: [],
    takesBlocks: takesBlocks.get(block),
  });
}
