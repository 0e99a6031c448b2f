import {
  commaAfter,
  type Container,
  innerIndentation,
  isInline,
  type Item,
  itemAt,
  openedUp,
} from './container.ts';
import {
  endOfLineAfter,
  indentationAt,
  lineBreakOf,
  lineStartAt,
  skipSpaces,
  skipSpacesBack,
  startsLine,
} from './lines.ts';
import { endsWithLine, reindent, type Snippet } from './snippet.ts';
import { applyEdits, growthOf, insertion, mergeEdits, type Span, type TextEdit } from './text-edit.ts';

const isLineBreakAt = (text: string, offset: number): boolean =>
  text[offset] === '\n' || text[offset] === '\r';

/** Puts a snippet in place of a span. If the snippet has to end its line, what followed moves down. */
export function placeSnippet(text: string, { start, end }: Span, snippet: Snippet, indent: string): TextEdit {
  const lineBreak = lineBreakOf(text);
  const source = reindent(snippet.source, indent, lineBreak);
  if (!snippet.needsLineBreak) return { start, end, text: source };
  const next = skipSpaces(text, end);
  if (isLineBreakAt(text, next)) return { start, end: next, text: source };
  return { start, end: next, text: source + lineBreak + (next < text.length ? indent : '') };
}

export function setItemValue(text: string, container: Container, index: number, snippet: Snippet): TextEdit {
  const item = itemAt(container, index);
  if ((snippet.needsLineBreak || snippet.source.includes('\n')) && isInline(text, container)) {
    return openedUp(text, container, (opened, lines) => setItemValue(opened, lines, index, snippet));
  }
  const comma = commaAfter(text, item);
  const place = (end: number): TextEdit =>
    placeSnippet(text, { start: item.valueStart, end }, snippet, indentationAt(text, item.start));
  if (comma && snippet.needsLineBreak && container.kind === 'object') {
    // In an object no comma may start a line; the line break separates the items instead.
    const edit = place(item.end);
    const edited = applyEdits(text, [edit]);
    const start = comma.start + growthOf(edit);
    const commaRemoval = removeSpan(edited, { start, end: start + 1 }, 'keep comments');
    return mergeEdits(edit, edited, [commaRemoval]);
  }
  // A comma that a heredoc had pushed to the next line comes back up.
  const isBareGap = comma && text.slice(item.end, comma.start).trim() === '';
  return place(isBareGap ? comma.start : item.end);
}

/** Inserts whole lines at the start of a line, or at the end of a file that lacks its last line break. */
export function insertLines(text: string, offset: number, lines: string): TextEdit {
  const lineBreak = lineBreakOf(text);
  return insertion(offset, (startsLine(text, offset) ? '' : lineBreak) + lines + lineBreak);
}

/** Inserts whole lines as the last ones of a container that is not inline. */
export function insertLastLines(text: string, { end }: Container, lines: string): TextEdit {
  return insertLines(text, startsLine(text, end) ? lineStartAt(text, end) : end, lines);
}

/** Adds an item after the last one. The snippet holds all of it, key included. */
export function appendItem(text: string, container: Container, snippet: Snippet): TextEdit {
  const { kind, items } = container;
  const last = items.at(-1);
  const isShort = !snippet.needsLineBreak && !snippet.source.includes('\n');
  if (isInline(text, container)) {
    if (isShort && kind === 'tuple' && !last) return insertion(container.start, snippet.source);
    if (!isShort || kind === 'block' || !last) {
      return openedUp(text, container, (opened, lines) => appendItem(opened, lines, snippet));
    }
  }
  const lineBreak = lineBreakOf(text);
  const indent = innerIndentation(text, container);
  const separator = kind !== 'tuple' ? '' : snippet.needsLineBreak ? `${lineBreak}${indent},` : ',';
  const line = indent + reindent(snippet.source, indent, lineBreak) + separator;
  if (!last) return insertLastLines(text, container, line);

  const comma = commaAfter(text, last);
  const lineEnd = endOfLineAfter(text, (comma ?? last).end);
  if (lineEnd === undefined) return appendOnSameLine(text, last, comma, snippet);
  if (kind !== 'tuple' || comma) return insertLines(text, lineEnd, line);
  if (endsWithLine(text.slice(last.start, last.end)))
    return insertLines(text, lineEnd, `${indent},${lineBreak}${line}`);
  return { start: last.end, end: lineEnd, text: `,${text.slice(last.end, lineEnd)}${line}${lineBreak}` };
}

function appendOnSameLine(text: string, last: Item, comma: Span | undefined, snippet: Snippet): TextEdit {
  const { end } = comma ?? last;
  const edit = placeSnippet(text, { start: end, end }, snippet, indentationAt(text, end));
  return { ...edit, text: (comma ? ' ' : ', ') + edit.text };
}

export function removeItem(text: string, container: Container, index: number): TextEdit {
  const { kind, start, end, items } = container;
  const item = itemAt(container, index);
  const comma = commaAfter(text, item);
  const previous = items[index - 1];
  if (previous && /^[ \t]*,[ \t]*$/.test(text.slice(previous.end, item.start))) {
    return { start: previous.end, end: item.end, text: '' };
  }
  const comments = comma ? text.slice(item.end, comma.start).trimStart() : '';
  const span = { start: item.start, end: (comma ?? item).end };
  if (comments) {
    const next = skipSpaces(text, span.end);
    return { start: item.start, end: next, text: isLineBreakAt(text, next) ? comments.trimEnd() : comments };
  }
  const edit = removeSpan(text, span, 'with comments');
  const remainder = text.slice(start, edit.start) + text.slice(edit.end, end);
  const closesUp =
    remainder.trim() === '' && kind !== 'file' && (kind !== 'block' || !remainder.includes('\n'));
  return closesUp ? { start, end, text: '' } : edit;
}

/** Removes a span, and the lines that it has to itself, with or without the comments that end them. */
export function removeSpan(text: string, span: Span, trailing: 'with comments' | 'keep comments'): TextEdit {
  const next = skipSpaces(text, span.end);
  const endsLine = isLineBreakAt(text, next);
  const lineEnd = endsLine || trailing === 'with comments' ? endOfLineAfter(text, span.end) : undefined;
  if (lineEnd !== undefined && startsLine(text, span.start)) {
    return { ...withSpareBlankLine(text, { start: lineStartAt(text, span.start), end: lineEnd }), text: '' };
  }
  return { start: endsLine ? skipSpacesBack(text, span.start) : span.start, end: next, text: '' };
}

/** Widens whole lines by a blank one that would otherwise be left doubled, first or last. */
function withSpareBlankLine(text: string, { start, end }: Span): Span {
  const aboveStart = lineStartAt(text, Math.max(start - 1, 0));
  const above = text.slice(aboveStart, start).trim();
  const next = skipSpaces(text, end);
  if (isLineBreakAt(text, next) && /^$|[[{]$/.test(above))
    return { start, end: text.indexOf('\n', next) + 1 };
  const isLast = next === text.length || text[next] === '}' || text[next] === ']';
  return { start: isLast && above === '' ? aboveStart : start, end };
}
