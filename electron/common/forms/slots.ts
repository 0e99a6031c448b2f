import type { Block, Expression } from '../syntax/ast.ts';
import {
  appendTupleItem,
  applyEdits,
  removeAttribute,
  removeObjectItem,
  removeTupleItem,
  replaceExpression,
  setAttribute,
  setObjectItem,
  setTupleItem,
  type TextEdit,
} from '../syntax/edit.ts';
import { blockName, literalKey } from '../syntax/literal.ts';
import { printKey } from '../syntax/print.ts';
import { duplicateItem, swapItems } from '../syntax/rearrange.ts';
import { editBetween } from '../syntax/text-edit.ts';
import type { SourceRange } from '../values/diagnostics.ts';
import {
  attributeStep,
  indexStep,
  keyStep,
  type Path,
  pathsEqual,
  type PathStep,
  stepSelector,
} from '../values/path.ts';
import { attributeNamed, freeName } from './outline.ts';

/** A place in a file where a value stands or could stand. Its edits refer to `text`. */
export interface Slot {
  readonly text: string;
  /** From the top-level block. */
  readonly path: Path;
  readonly expression: Expression | undefined;
  readonly set: (source: string) => TextEdit[];
  /** Absent where something must stand, as in a list. */
  readonly unset?: () => TextEdit[];
}

/** One of several in a row: a list's item, a map's entry or a block. */
export interface Element {
  readonly path: Path;
  readonly remove: () => TextEdit[];
  /** Absent where it cannot be done. */
  readonly swapWithNext?: () => TextEdit[];
  readonly duplicate?: () => TextEdit[];
}

export type ElementSlot = Slot & Element;

export interface EntrySlot extends ElementSlot {
  readonly key: string;
  readonly rename: (key: string) => TextEdit[];
}

export const sourceAt = (text: string, { start, end }: SourceRange): string =>
  text.slice(start.offset, end.offset);

export const sourceIn = ({ text, expression }: Slot): string =>
  expression ? sourceAt(text, expression.range) : '';

export function attributeSlot(text: string, block: Block, blockPath: Path, name: string): Slot {
  return {
    text,
    path: [...blockPath, attributeStep(name)],
    expression: attributeNamed(block, name)?.expression,
    set: (source) => setAttribute(text, block, name, source),
    unset: () => removeAttribute(text, block, name),
  };
}

/** A member of an object. Where it may not be left out, null is its way of not being set. */
export function memberSlot(parent: Slot, name: string, mayBeLeftOut: boolean): Slot {
  const { text } = parent;
  const object = parent.expression?.kind === 'object' ? parent.expression : undefined;
  return {
    text,
    path: [...parent.path, attributeStep(name)],
    expression: object?.items.findLast(({ key }) => literalKey(key) === name)?.value,
    set: (source) => setEntry(parent, name, source),
    unset: () =>
      !mayBeLeftOut ? setEntry(parent, name, 'null') : object ? removeObjectItem(text, object, name) : [],
  };
}

/** Sets a value. If only unsetting it has changed the file since `filled`, it gets its place and its comment back. */
export function setAgain(slot: Slot, filled: Slot | undefined, source: string): TextEdit[] {
  const wasJustUnset =
    filled?.unset &&
    pathsEqual(filled.path, slot.path) &&
    applyEdits(filled.text, filled.unset()) === slot.text;
  return wasJustUnset
    ? [editBetween(slot.text, applyEdits(filled.text, filled.set(source)))]
    : slot.set(source);
}

export function itemSlots({ text, path, expression }: Slot): ElementSlot[] {
  if (expression?.kind !== 'tuple') return [];
  return expression.items.map((item, index) => ({
    text,
    path: [...path, indexStep(index)],
    expression: item,
    set: (source) => setTupleItem(text, expression, index, source),
    remove: () => removeTupleItem(text, expression, index),
    duplicate: () => duplicateItem(text, expression, index),
    swapWithNext: index + 1 < expression.items.length ? () => swapItems(text, expression, index) : undefined,
  }));
}

export function freeKey(map: Slot, stem = 'key'): string {
  const taken = new Set(entrySlots(map).map(({ key }) => key));
  return freeName(stem, (key) => taken.has(key));
}

export function entrySlots(parent: Slot): EntrySlot[] {
  const { text, path, expression } = parent;
  if (expression?.kind !== 'object') return [];
  return expression.items.map((item, index) => {
    const key = literalKey(item.key) ?? '';
    return {
      text,
      key,
      path: [...path, keyStep(key)],
      expression: item.value,
      set: (source) => setObjectItem(text, expression, key, source),
      remove: () => removeObjectItem(text, expression, key),
      duplicate: () => duplicateItem(text, expression, index, freeKey(parent, key)),
      swapWithNext:
        index + 1 < expression.items.length ? () => swapItems(text, expression, index) : undefined,
      rename: (name) => replaceExpression(text, item.key, printKey(name)),
    };
  });
}

/** The slot that a form's path leads to. Undefined if a block or an element on the way is gone. */
export function slotAt(text: string, block: Block, path: Path, from = 0): Slot | undefined {
  const [first, next, third] = path.slice(from).map(stepSelector);
  if (typeof first !== 'string') return undefined;
  const named = block.body.blocks.filter((child) => blockName(child) === first);
  if (named.length === 0 || attributeNamed(block, first)) {
    return path
      .slice(from + 1)
      .reduce<Slot | undefined>(innerSlot, attributeSlot(text, block, path.slice(0, from), first));
  }
  const written = named.filter(({ type }) => type === first);
  const [child, steps] =
    next === 'dynamic' && typeof third === 'number'
      ? [named.filter(({ type }) => type === 'dynamic')[third], 3]
      : path[from + 1]?.kind === 'attribute'
        ? [written[0], 1]
        : [written.find(({ labels }, index) => (labels[0]?.value ?? index) === next), 2];
  return child && slotAt(text, child, path, from + steps);
}

function innerSlot(parent: Slot | undefined, step: PathStep): Slot | undefined {
  if (!parent?.expression) return undefined;
  if (step.kind === 'attribute') return memberSlot(parent, step.name, true);
  return step.kind === 'index'
    ? itemSlots(parent)[step.index]
    : entrySlots(parent).find(({ key }) => key === step.key);
}

const onOwnLines = (source: string): string => `\n${source.replace(/^/gm, '  ')}\n`;

export function appendItem({ text, expression, set }: Slot, source: string): TextEdit[] {
  if (expression?.kind === 'tuple') return appendTupleItem(text, expression, source);
  return set(`[${source.includes('\n') ? onOwnLines(`${source},`) : source}]`);
}

export function setEntry({ text, expression, set }: Slot, key: string, source: string): TextEdit[] {
  if (expression?.kind === 'object') return setObjectItem(text, expression, key, source);
  return set(`{${onOwnLines(`${printKey(key)} = ${source}`)}}`);
}
