import { isUntyped } from '../../common/values/convert.ts';
import type { SourceRange } from '../../common/values/diagnostics.ts';
import { isSensitive, withMarks } from '../../common/values/marks.ts';
import { numberToBigInt } from '../../common/values/number.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { normalizeText } from '../../common/values/text.ts';
import { describeType, numberType, stringType, type Type } from '../../common/values/type.ts';
import { isMapping, isSequence, typeOf, unknownValue, type Value } from '../../common/values/value.ts';
import { demand, type Frame, report } from './frame.ts';

/** The kind of a value's type, without working out the whole type of a large tuple or object. */
export const kindOf = (value: Value): Type['kind'] => ('type' in value ? value.type.kind : value.kind);

/** Of a list or map; anything else may hold any type. */
function unknownMember(collection: Value): Value {
  const source = collection.kind === 'unknown' ? collection.type : collection;
  return withMarks(unknownValue('element' in source ? source.element : undefined), collection.marks);
}

function memberNamed(target: Value, name: string): Value | undefined {
  if (isMapping(target)) return target.entries.get(name);
  const type = typeOf(target);
  if (type.kind !== 'object') return unknownMember(target);
  const attribute = type.attributes.get(name);
  return attribute && unknownValue(attribute);
}

function memberAt(target: Value, index: number): Value | undefined {
  if (isSequence(target)) return target.items[index];
  const type = typeOf(target);
  if (type.kind !== 'tuple') return unknownMember(target);
  const element = type.elements[index];
  return element && unknownValue(element);
}

/** `try(big[key], null)` may miss thousands of times, and each suggestion reads every name. */
const MAX_CANDIDATES = 500;

function describeMissing(frame: Frame, target: Value, name: string | undefined): string {
  const [owner, member] = kindOf(target) === 'map' ? ['map', 'key'] : ['object', 'attribute'];
  if (name === undefined) return `This ${owner} has no such ${member}.`;
  const source = target.kind === 'unknown' ? target.type : target;
  const names =
    'entries' in source ? source.entries.keys() : 'attributes' in source ? source.attributes.keys() : [];
  const isHuge = isMapping(target) && target.entries.size > MAX_CANDIDATES;
  const suggestion = frame.secret || isSensitive(target) || isHuge ? '' : didYouMean(name, names);
  return `This ${owner} has no ${member} ${JSON.stringify(name)}.${suggestion}`;
}

export function getAttribute(frame: Frame, target: Value, name: string, range: SourceRange): Value {
  const refuse = (detail: string): Value => report(frame, range, 'Unsupported attribute', detail);
  const kind = kindOf(target);
  if (target.kind === 'null') return refuse(`This value is null, so it has no attribute "${name}".`);
  if (kind === 'dynamic') return target;
  if (kind === 'object' || kind === 'map') {
    const member = memberNamed(target, normalizeText(name));
    return member ? withMarks(member, target.marks) : refuse(describeMissing(frame, target, name));
  }
  const several = kind === 'list' || kind === 'set' || kind === 'tuple';
  const hint = several ? ` To take it from every element, write [*].${name}.` : '';
  return refuse(`A ${kind} has no attribute "${name}".${hint}`);
}

export function getIndex(frame: Frame, target: Value, given: Value, range: SourceRange): Value {
  const refuse = (detail: string): Value => report(frame, range, 'Invalid index', detail);
  const kind = kindOf(target);
  if (target.kind === 'null') return refuse('This value is null, so it has no elements.');
  if (given.kind === 'null') return refuse("An index can't be null.");
  if (kind === 'dynamic' || isUntyped(given)) return withMarks(unknownValue(), target.marks);
  if (kind === 'set')
    return refuse("A set's elements have no index. Use a for expression, or tolist() first.");
  const named = kind === 'map' || kind === 'object';
  if (!named && kind !== 'list' && kind !== 'tuple')
    return refuse(`A ${describeType(typeOf(target))} has no elements.`);

  const key = demand(frame, given, named ? stringType : numberType, 'index', range);
  if (!key) return unknownValue();
  const marks = (target.marks ?? 0) | (kind === 'object' ? 0 : (key.marks ?? 0));
  if (target.kind === 'unknown' && kind === 'object') return unknownMember(target);
  if (key.kind === 'string') {
    const member = memberNamed(target, key.value);
    if (member) return withMarks(member, target.kind === 'unknown' ? target.marks : marks);
    return refuse(describeMissing(frame, target, frame.secret || key.marks ? undefined : key.value));
  }
  if (key.kind !== 'number' || (target.kind === 'unknown' && kind === 'list')) return unknownMember(target);
  const index = numberToBigInt(key.value);
  if (index === undefined || index < 0n) return refuse('An index must be a whole number, from 0.');
  const member = memberAt(target, Number(index));
  if (member) return withMarks(member, marks);
  const length =
    isSequence(target) && !isSensitive(target) && !frame.secret ? target.items.length : undefined;
  if (length === undefined) return refuse(`The index is past the end of this ${kind}.`);
  return refuse(length === 0 ? `This ${kind} is empty.` : `The last index of this ${kind} is ${length - 1}.`);
}
