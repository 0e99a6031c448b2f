import type { Path } from './path.ts';
import { EPHEMERAL, type Marks, SENSITIVE, someValue, type Value } from './value.ts';
import { childrenOf, mapChildren, updateAt } from './walk.ts';

export const hasMark = (value: Value, mark: Marks): boolean => ((value.marks ?? 0) & mark) !== 0;
export const isSensitive = (value: Value): boolean => hasMark(value, SENSITIVE);

export function containsMark(value: Value, mark: Marks = SENSITIVE | EPHEMERAL): boolean {
  return someValue(value, (part) => hasMark(part, mark));
}

export function withMarks(value: Value, marks: Marks | undefined): Value {
  const combined = (value.marks ?? 0) | (marks ?? 0);
  return combined === (value.marks ?? 0) ? value : { ...value, marks: combined };
}

/** The value without marks at any depth. */
export function unmark(value: Value): Value {
  const inner = mapChildren(value, unmark);
  if (inner.marks === undefined) return inner;
  const { marks: _removed, ...bare } = inner;
  return bare;
}

/** Every place that carries the mark, outermost first. */
export function markedPaths(value: Value, mark: Marks = SENSITIVE): Path[] {
  const found: Path[] = [];
  const visit = (part: Value, path: Path): void => {
    if (hasMark(part, mark)) found.push(path);
    for (const [step, child] of childrenOf(part))
      if (containsMark(child, mark)) visit(child, [...path, step]);
  };
  visit(value, []);
  return found;
}

function markPath(value: Value, [first, ...rest]: Path, mark: Marks): Value {
  // A set's elements have no address, so a secret among them makes the whole set secret.
  if (first === undefined || value.kind === 'set') return withMarks(value, mark);
  return updateAt(value, [first], (child) => markPath(child, rest, mark));
}

/** Puts the mark back on those of the paths that exist in the value. */
export function markPaths(value: Value, paths: readonly Path[], mark: Marks = SENSITIVE): Value {
  return paths.reduce((marked, path) => markPath(marked, path, mark), value);
}
