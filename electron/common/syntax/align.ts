import { isSymbol } from './lexer.ts';
import { bracketBalance, isLineComment, type Line, linesOf, skipSpacesBack } from './lines.ts';
import { applyEdits, growthOf, mergeEdits, type Span, type TextEdit } from './text-edit.ts';

/** A line, with the offsets of the two things that `tofu fmt` sets in columns. */
interface Row extends Span {
  readonly equals: number | undefined;
  /** The `=` of a value that goes on over further lines stands apart, after one space. */
  readonly sharesEquals: boolean;
  readonly comment: number | undefined;
}

/** Neighbouring rows that share a column, or one row on its own. */
interface Group extends Span {
  readonly rows: readonly Row[];
}

const graphemes = new Intl.Segmenter();
/** Columns are counted token by token, so a combining mark never joins one of these. */
const AFTER_STRING_TOKEN = /(?<=(?<!\\)"|[$%]|\$\$\{~?|%%\{~?)/;

function widthOf(text: string): number {
  if (/^[\t -~]*$/.test(text)) return text.length;
  return text.split(AFTER_STRING_TOKEN).flatMap((piece) => [...graphemes.segment(piece)]).length;
}

function rowOf({ start, end, tokens }: Line): Row {
  const equals = tokens.findIndex((token) => isSymbol(token, '='));
  const last = tokens.at(-1);
  return {
    start,
    end,
    equals: equals > 0 ? tokens[equals]?.start : undefined,
    sharesEquals: equals > 0 && bracketBalance(tokens.slice(equals)) === 0,
    comment: tokens.length > 1 && isLineComment(last) ? last?.start : undefined,
  };
}

const sharesColumn = (row: Row | undefined): boolean =>
  row !== undefined && (row.sharesEquals || row.comment !== undefined);

function groupsTouching(text: string, span: Span): Group[] {
  const groups: { start: number; end: number; rows: Row[] }[] = [];
  for (const line of linesOf(text)) {
    const row = rowOf(line);
    const group = groups.at(-1);
    if (group?.end === row.start && sharesColumn(row) && sharesColumn(group.rows.at(-1))) {
      group.rows.push(row);
      group.end = row.end;
    } else if (row.start > span.end) {
      break;
    } else {
      groups.push({ start: row.start, end: row.end, rows: [row] });
    }
  }
  // A last line without a line break is touched by an edit at its very end.
  return groups.filter(
    ({ start, end }) => start < span.end && end + Number(text[end - 1] !== '\n') > span.start,
  );
}

/** Sets the spaces before one column, in each unbroken run of rows that have it. */
function alignColumn(
  text: string,
  rows: readonly Row[],
  column: 'equals' | 'comment',
  earlier = new Map<Row, TextEdit>(),
): Map<Row, TextEdit> {
  const runs: (Span & { row: Row; width: number })[][] = [[]];
  for (const row of rows) {
    const end = row[column];
    if (end === undefined) {
      runs.push([]);
      continue;
    }
    const start = skipSpacesBack(text, end);
    const shift = earlier.get(row);
    const width = widthOf(text.slice(row.start, start)) + (shift ? growthOf(shift) : 0);
    const cell = { row, start, end, width };
    if (column === 'equals' && !row.sharesEquals) runs.push([cell], []);
    else runs.at(-1)?.push(cell);
  }
  const edits = new Map<Row, TextEdit>();
  for (const run of runs) {
    const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
    for (const { row, start, end, width } of run) {
      const spaces = ' '.repeat(widest - width + 1);
      if (spaces !== text.slice(start, end)) edits.set(row, { start, end, text: spaces });
    }
  }
  return edits;
}

function alignmentEdits(text: string, span: Span): TextEdit[] {
  return groupsTouching(text, span).flatMap(({ rows }) => {
    const equals = alignColumn(text, rows, 'equals');
    return [...equals.values(), ...alignColumn(text, rows, 'comment', equals).values()];
  });
}

/** Lines up every `=` and trailing comment as `tofu fmt` does. */
export const alignAll = (text: string): string =>
  applyEdits(text, alignmentEdits(text, { start: 0, end: text.length }));

/** The edit, widened to line up again the groups that it changes, splits or joins. */
export function withAlignment(text: string, edit: TextEdit): TextEdit {
  const before = groupsTouching(text, edit);
  const start = Math.min(edit.start, before[0]?.start ?? Infinity);
  const end = Math.max(edit.end, before.at(-1)?.end ?? 0) + growthOf(edit);
  const edited = applyEdits(text, [edit]);
  return mergeEdits(edit, edited, alignmentEdits(edited, { start, end }));
}
