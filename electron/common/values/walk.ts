import { attributeStep, indexStep, keyStep, type Path, type PathStep, stepSelector } from './path.ts';
import { setValue } from './set.ts';
import { isMapping, isSequence, type MappingValue, nullValue, type Value } from './value.ts';

const entryStep = (value: MappingValue, key: string): PathStep =>
  value.kind === 'map' ? keyStep(key) : attributeStep(key);

/** A set's elements are given by position, although no path of a provider's or a user's can name them. */
export function childrenOf(value: Value): [PathStep, Value][] {
  if (isSequence(value)) return value.items.map((item, index) => [indexStep(index), item]);
  return isMapping(value) ? [...value.entries].map(([key, item]) => [entryStep(value, key), item]) : [];
}

/** The value with each direct child replaced by one of the same type. It is the same object if none changed. */
export function mapChildren(value: Value, replace: (child: Value, step: PathStep) => Value): Value {
  if (isSequence(value)) {
    const items = value.items.map((item, index) => replace(item, indexStep(index)));
    if (items.every((item, index) => item === value.items[index])) return value;
    if (value.kind !== 'set') return { ...value, items };
    const set = setValue(value.element, items);
    return value.marks ? { ...set, marks: value.marks | (set.marks ?? 0) } : set;
  }
  if (!isMapping(value)) return value;
  let entries: Map<string, Value> | undefined;
  for (const [key, item] of value.entries) {
    const replaced = replace(item, entryStep(value, key));
    if (replaced !== item) (entries ??= new Map(value.entries)).set(key, replaced);
  }
  return entries ? { ...value, entries } : value;
}

export function childAt(value: Value, step: PathStep): Value | undefined {
  const selector = stepSelector(step);
  if (isMapping(value)) return value.entries.get(String(selector));
  return value.kind === 'list' || value.kind === 'tuple' ? value.items[Number(selector)] : undefined;
}

/** Undefined if the path leads nowhere. Below an unknown, everything is that unknown. */
export function valueAt(value: Value, path: Path): Value | undefined {
  let current: Value | undefined = value;
  for (const step of path) {
    if (current === undefined || current.kind === 'unknown') break;
    current = childAt(current, step);
  }
  return current;
}

/** Changes nothing if the path leads nowhere. */
export function updateAt(value: Value, path: Path, update: (found: Value) => Value): Value {
  const [first, ...rest] = path;
  if (first === undefined) return update(value);
  if (value.kind === 'set') return value;
  const selector = String(stepSelector(first));
  return mapChildren(value, (child, step) =>
    String(stepSelector(step)) === selector ? updateAt(child, rest, update) : child,
  );
}

export function unknownsAsNull(value: Value): Value {
  if (value.kind !== 'unknown') return mapChildren(value, unknownsAsNull);
  return value.marks ? { ...nullValue(value.type), marks: value.marks } : nullValue(value.type);
}
