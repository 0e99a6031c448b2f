import { type KeyboardEvent, type RefObject, useEffect, useRef, useState } from 'react';
import type { Element } from '../../../electron/common/forms/slots.ts';
import type { TextEdit } from '../../../electron/common/syntax/edit.ts';
import { indexStep } from '../../../electron/common/values/path.ts';
import { useForm } from './form-context.ts';
import type { Option } from './tools.tsx';

/** What can be done to one element of several. */
export interface Row {
  /** Stays with the element as it moves, and with it the keyboard and what is unfolded. */
  readonly id: number;
  readonly remove: () => void;
  readonly moveUp?: () => void;
  readonly moveDown?: () => void;
  readonly duplicate?: () => void;
}

interface Rows<Item> {
  readonly rows: readonly (readonly [Item, Row])[];
  /** Makes edits that add an element at the end, and gives that the keyboard. */
  readonly append: (edits: () => readonly TextEdit[]) => void;
}

let lastId = 0;

/** `around` holds the rows and their Add button, which takes the keyboard when one is removed. */
export function useRows<Item extends Element>(
  elements: readonly Item[],
  around: RefObject<HTMLElement | null>,
): Rows<Item> {
  const { keeper, change, focusField } = useForm();
  const [known, setIds] = useState<readonly number[]>(() => elements.map(() => ++lastId));
  const ids = known.length === elements.length ? known : elements.map((_, index) => known[index] ?? ++lastId);
  if (ids !== known) setIds(ids);

  const pending = useRef<{ order: readonly number[]; focus?: number | 'add' }>(undefined);
  useEffect(() => {
    // The effect of an earlier render may run between a change and the render that shows it.
    if (pending.current?.order !== ids) return;
    const wanted = pending.current.focus;
    pending.current = undefined;
    if (typeof wanted === 'number') focusField(elements[wanted]?.path);
    else if (wanted)
      around.current?.querySelector<HTMLElement>(':scope > * > [data-add]')?.focus({ preventScroll: true });
  });

  const rearrange = (
    edits: () => readonly TextEdit[],
    order: readonly number[],
    focus?: number | 'add',
  ): void => {
    if (!change(edits)) return;
    for (const [index, { path }] of elements.entries())
      if (!order.includes(ids[index] ?? 0)) keeper.dropUnder(path);
    const last = elements.at(-1)?.path ?? [];
    if (last.at(-1)?.kind === 'index')
      keeper.move(last.slice(0, -1), (step) =>
        step.kind === 'index' ? indexStep(order.indexOf(ids[step.index] ?? 0)) : step,
      );
    pending.current = { order, focus };
    setIds(order);
  };

  const swap = (index: number): (() => void) | undefined => {
    const edits = elements[index]?.swapWithNext;
    return (
      edits && (() => rearrange(edits, ids.toSpliced(index, 2, ...ids.slice(index, index + 2).reverse())))
    );
  };

  const rowOf = ({ remove, duplicate }: Item, index: number): Row => ({
    id: ids[index] ?? 0,
    remove: () => rearrange(remove, ids.toSpliced(index, 1), 'add'),
    moveUp: swap(index - 1),
    moveDown: swap(index),
    duplicate: duplicate && (() => rearrange(duplicate, ids.toSpliced(index + 1, 0, ++lastId), index + 1)),
  });

  return {
    rows: elements.map((element, index) => [element, rowOf(element, index)]),
    append: (edits) => rearrange(edits, [...ids, ++lastId], ids.length),
  };
}

export const rowOptions = ({ moveUp, moveDown, duplicate, remove }: Row): Option[] => [
  moveUp && { label: 'Move up', keys: 'Alt+↑', run: moveUp },
  moveDown && { label: 'Move down', keys: 'Alt+↓', run: moveDown },
  duplicate && { label: 'Duplicate', keys: 'Shift+Alt+↓', run: duplicate },
  { label: 'Remove', run: remove },
];

/** The innermost row around the keyboard takes the keys. */
export function handleRowKey(event: KeyboardEvent, { moveUp, moveDown, duplicate }: Row): void {
  if (!event.altKey || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
  event.preventDefault();
  event.stopPropagation();
  (event.shiftKey ? duplicate : event.key === 'ArrowUp' ? moveUp : moveDown)?.();
}
