import type { Block, Expression } from '../syntax/ast.ts';
import {
  appendTupleItem,
  removeAttribute,
  removeObjectItem,
  removeTupleItem,
  replaceExpression,
  setAttribute,
  setObjectItem,
  setTupleItem,
  type TextEdit,
} from '../syntax/edit.ts';
import { literalKey } from '../syntax/literal.ts';
import { printKey } from '../syntax/print.ts';
import type { SourceRange } from '../values/diagnostics.ts';
import { attributeStep, indexStep, keyStep, type Path } from '../values/path.ts';
import { attributeNamed } from './outline.ts';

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

/** A list's item or a map's entry. */
export interface ElementSlot extends Slot {
  readonly remove: () => TextEdit[];
}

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

/** A member of an object. One that may not be left out can still be null. */
export function memberSlot(parent: Slot, name: string, mayBeLeftOut: boolean): Slot {
  const { text } = parent;
  const object = parent.expression?.kind === 'object' ? parent.expression : undefined;
  return {
    text,
    path: [...parent.path, attributeStep(name)],
    expression: object?.items.findLast(({ key }) => literalKey(key) === name)?.value,
    set: (source) => setEntry(parent, name, source),
    ...(mayBeLeftOut && { unset: () => (object ? removeObjectItem(text, object, name) : []) }),
  };
}

export function itemSlots({ text, path, expression }: Slot): ElementSlot[] {
  if (expression?.kind !== 'tuple') return [];
  return expression.items.map((item, index) => ({
    text,
    path: [...path, indexStep(index)],
    expression: item,
    set: (source) => setTupleItem(text, expression, index, source),
    remove: () => removeTupleItem(text, expression, index),
  }));
}

export function entrySlots({ text, path, expression }: Slot): EntrySlot[] {
  if (expression?.kind !== 'object') return [];
  return expression.items.map((item) => {
    const key = literalKey(item.key) ?? '';
    return {
      text,
      key,
      path: [...path, keyStep(key)],
      expression: item.value,
      set: (source) => setObjectItem(text, expression, key, source),
      remove: () => removeObjectItem(text, expression, key),
      rename: (name) => replaceExpression(text, item.key, printKey(name)),
    };
  });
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
