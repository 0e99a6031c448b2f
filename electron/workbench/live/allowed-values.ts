// Providers publish no allowed values, but their validators list them when they refuse one.
import { emptyBlockValue, collectBlocks } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import type { Diagnostic } from '../../common/values/diagnostics.ts';
import { type Path, stepSelector } from '../../common/values/path.ts';
import { setValue } from '../../common/values/set.ts';
import type { Type } from '../../common/values/type.ts';
import {
  listValue,
  mapValue,
  numberValue,
  stringValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { mapChildren } from '../../common/values/walk.ts';
import { MASK } from '../../plugin/secrets.ts';
import { nestedSchemaOf } from '../../language/blocks/body-items.ts';

const PROBE_TEXT = 'pwb-probe';
const PROBE_NUMBER = -987_654_321;

const INTRODUCTION =
  /\b(?:(?:to|must|should|can only) be (?:one of|either)|(?:expected|expecting) one of|(?:valid|allowed|supported|possible|accepted|permitted) (?:values|options|choices)(?: are|(?=:)))(?: the following(?: values)?)?:?\s*/i;
const QUOTED = /"((?:[^"\\]|\\.)*)"|'([^']*)'|`([^`]*)`/g;
const SEPARATOR = String.raw`(?:,? (?:or|and) |,\s*|\s+)`;
const QUOTED_LIST = new RegExp(String.raw`^(?:\[\]string\{|[[({])?((?:(?:${QUOTED.source})${SEPARATOR}?)+)`);
const WORD = String.raw`[^\s,;()]*[^\s,;().]`;
const WORD_LIST = new RegExp(String.raw`^\(?(${WORD}(?:(?:,? or |, ?)(?!got\b|but\b)${WORD})+)`);

/** Go writes these as JSON would, but for a few escapes that no list of choices has. */
const unquoted = ([, double, single, back]: RegExpExecArray): string =>
  double?.replace(/\\(["\\])/g, '$1') ?? single ?? back ?? '';

function listAtStart(text: string): string[] {
  const [, quoted] = QUOTED_LIST.exec(text) ?? [];
  // Some versions of the framework quote each value twice.
  if (quoted !== undefined)
    return [...quoted.matchAll(QUOTED)].map((match) => unquoted(match).replace(/^"(.*)"$/, '$1'));
  const [, bracketed] = /^\[(.*?)\](?=[,.;]|\s|$)/.exec(text) ?? [];
  if (bracketed !== undefined) return bracketed.split(bracketed.includes(', ') ? ', ' : ' ');
  return WORD_LIST.exec(text)?.[1]?.split(/,? or |, ?/) ?? [];
}

/** Empty unless the diagnostic lists what a value may be. */
export function allowedValuesIn({ summary, detail }: Pick<Diagnostic, 'summary' | 'detail'>): string[] {
  const text = `${summary}\n${detail}`;
  const found = INTRODUCTION.exec(text);
  if (!found || /\b(?:not|never)\s+$/i.test(text.slice(0, found.index))) return [];
  const values = listAtStart(text.slice(found.index + found[0].length));
  return [...new Set(values)].filter((value) => !['', PROBE_TEXT, MASK].includes(value));
}

const innerSchema = (schema: BlockSchema, name: string): BlockSchema | undefined =>
  (schema.attributes.get(name)?.nested ?? nestedSchemaOf(schema, name))?.block;

/** The names along a path, without its indexes and keys. It ends where the schema does. */
export function namesAlong(schema: BlockSchema, path: Path): string[] {
  const names: string[] = [];
  let at: BlockSchema | undefined = schema;
  for (const step of path) {
    if (step.kind !== 'attribute') continue;
    const name = String(stepSelector(step));
    if (!at?.attributes.has(name) && !at?.blocks.has(name)) break;
    names.push(name);
    at = innerSchema(at, name);
  }
  return names;
}

function probeOfType(type: Type): Value | undefined {
  if (type.kind === 'string') return stringValue(PROBE_TEXT);
  if (type.kind === 'number') return numberValue(PROBE_NUMBER);
  if (!('element' in type)) return undefined;
  const item = probeOfType(type.element);
  if (!item) return undefined;
  if (type.kind === 'map') return mapValue(type.element, [['key', item]]);
  return (type.kind === 'set' ? setValue : listValue)(type.element, [item]);
}

function probeWithin(
  schema: BlockSchema,
  [name = '', ...rest]: readonly string[],
  fillsRequired: boolean,
): Value | undefined {
  const attribute = schema.attributes.get(name);
  const nested = attribute?.nested ?? nestedSchemaOf(schema, name);
  const inner = nested && rest.length > 0 ? probeWithin(nested.block, rest, false) : undefined;
  const settable = rest.length === 0 && (attribute?.optional || attribute?.required);
  const probe = settable
    ? probeOfType(attribute.type)
    : nested && inner && collectBlocks(nested, [['key', inner]]);
  return (
    probe &&
    mapChildren(emptyBlockValue(schema), (child, step) => {
      if (stepSelector(step) === name) return probe;
      const other = schema.attributes.get(String(stepSelector(step)));
      return fillsRequired && other?.required ? unknownValue(other.type) : child;
    })
  );
}

/**
 * A configuration in which this argument alone is set, to a value that no list will have. Only the top level's
 * required arguments are given as unknown: one unknown inside a block keeps the legacy SDK from looking at that block.
 */
export const probeConfig = (schema: BlockSchema, names: readonly string[]): Value | undefined =>
  probeWithin(schema, names, true);
