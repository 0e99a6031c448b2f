import type { SourceRange } from '../values/diagnostics.ts';
import type { Body, ExpressionOf } from './ast.ts';
import { isSymbol, type Token, tokensOf } from './lexer.ts';
import { indentationAt, indentUnitOf, lineBreakOf, startsLine } from './lines.ts';
import { reindent } from './snippet.ts';
import { applyEdits, mergeEdits, type Span, type TextEdit } from './text-edit.ts';

/** An attribute, an object's item or a tuple's item. Its value runs to its end. */
export interface Item extends Span {
  readonly valueStart: number;
}

/** What edits need to know of anything that holds items. The span is what lies between its brackets. */
export interface Container extends Span {
  readonly kind: 'file' | 'block' | 'object' | 'tuple';
  readonly items: readonly Item[];
}

export const spanOf = ({ start, end }: SourceRange): Span => ({ start: start.offset, end: end.offset });

const itemOf = (first: SourceRange, value: SourceRange): Item => ({
  start: first.start.offset,
  valueStart: value.start.offset,
  end: value.end.offset,
});

export function bodyContainer({ attributes, range }: Body): Container {
  const items = attributes.map(({ nameRange, expression }) => itemOf(nameRange, expression.range));
  return { kind: range.start.offset === 0 ? 'file' : 'block', items, ...spanOf(range) };
}

export function collectionContainer(collection: ExpressionOf<'object' | 'tuple'>): Container {
  const items =
    collection.kind === 'object'
      ? collection.items.map(({ key, value }) => itemOf(key.range, value.range))
      : collection.items.map(({ range }) => itemOf(range, range));
  const { start, end } = spanOf(collection.range);
  return { kind: collection.kind, items, start: start + 1, end: end - 1 };
}

export function itemAt({ items }: Container, index: number): Item {
  const item = items[index];
  if (!item) throw new RangeError(`There is no item ${index} among ${items.length}.`);
  return item;
}

/** The comma that follows an item, perhaps after comments and line breaks. */
export function commaAfter(text: string, item: Span): Token | undefined {
  for (const token of tokensOf(text, item.end)) {
    if (token.kind !== 'comment' && token.kind !== 'newline') return isSymbol(token, ',') ? token : undefined;
  }
  return undefined;
}

/** The indentation for a new line in a container. */
export function innerIndentation(text: string, { kind, start, items }: Container): string {
  const sibling = items.findLast((item) => startsLine(text, item.start));
  if (sibling) return indentationAt(text, sibling.start);
  return kind === 'file' ? '' : indentationAt(text, start) + indentUnitOf(text);
}

/** Whether no line break stands between the container's brackets and items. */
export function isInline(text: string, { kind, start, end, items }: Container): boolean {
  if (kind === 'file') return false;
  const gapStarts = [start, ...items.map((item) => item.end)];
  return gapStarts.every((gapStart, index) => {
    const gap = text.slice(gapStart, items[index]?.start ?? end);
    return [...tokensOf(gap)].every((token) => token.kind !== 'newline');
  });
}

/** Gives each item of an inline container a line of its own, then makes `change` to the result. */
export function openedUp(
  text: string,
  container: Container,
  change: (text: string, container: Container) => TextEdit,
): TextEdit {
  const { kind, start, end } = container;
  const lineBreak = lineBreakOf(text);
  const indent = innerIndentation(text, container);
  const comments = text.slice(start, container.items[0]?.start ?? end).trim();
  let inside = lineBreak + (comments && indent + comments + lineBreak);
  const items = container.items.map((item, index): Item => {
    const gap = text.slice(item.end, container.items[index + 1]?.start ?? end).trimEnd();
    const itemStart = start + inside.length + indent.length;
    const source = reindent(text.slice(item.start, item.end), indent, lineBreak);
    const tail = kind !== 'tuple' ? gap.replace(/\s*,$/, '') : commaAfter(text, item) ? gap : `,${gap}`;
    inside += indent + source + tail + lineBreak;
    return {
      start: itemStart,
      valueStart: itemStart + item.valueStart - item.start,
      end: itemStart + source.length,
    };
  });
  inside += indentationAt(text, start);
  const opening = { start, end, text: inside };
  const opened = applyEdits(text, [opening]);
  return mergeEdits(opening, opened, [change(opened, { kind, start, end: start + inside.length, items })]);
}
