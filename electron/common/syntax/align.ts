import { isSymbol } from './lexer.ts';
import { bracketBalance, isLineComment, type Line, linesOf, skipSpacesBack } from './lines.ts';
import { applyEdits, growthOf, mergeEdits, type Span, type TextEdit } from './text-edit.ts';

/** A line, with the offsets of the two things that `tofu fmt` sets in columns. */
interface Row extends Span {
  readonly equals: number | undefined;
  readonly comment: number | undefined;
}

/** Neighbouring rows, each with something to align. */
interface Group extends Span {
  readonly rows: readonly Row[];
}

const graphemes = new Intl.Segmenter();
const widthOf = (text: string): number =>
  /^[\t -~]*$/.test(text) ? text.length : Array.from(graphemes.segment(text)).length;

function rowOf({ start, end, tokens }: Line): Row {
  const equals = tokens.findIndex((token) => isSymbol(token, '='));
  // A value that goes on over further lines stands apart.
  const isAligned = equals > 0 && bracketBalance(tokens.slice(equals)) === 0;
  const last = tokens.at(-1);
  return {
    start,
    end,
    equals: isAligned ? tokens[equals]?.start : undefined,
    comment: tokens.length > 1 && isLineComment(last) ? last?.start : undefined,
  };
}

function groupsTouching(text: string, span: Span): Group[] {
  const groups: { start: number; end: number; rows: Row[] }[] = [];
  for (const line of linesOf(text)) {
    const row = rowOf(line);
    const group = groups.at(-1);
    if (row.equals === undefined && row.comment === undefined) {
      if (row.end >= span.end) break;
    } else if (group?.end === row.start) {
      group.rows.push(row);
      group.end = row.end;
    } else {
      groups.push({ start: row.start, end: row.end, rows: [row] });
    }
  }
  // A last line without a line break is touched by an edit at its very end.
  return groups.filter(({ start, end }) => start < span.end && end + Number(text[end - 1] !== '\n') > span.start);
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
    runs.at(-1)?.push({ row, start, end, width: widthOf(text.slice(row.start, start)) + (shift ? growthOf(shift) : 0) });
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
export const alignAll = (text: string): string => applyEdits(text, alignmentEdits(text, { start: 0, end: text.length }));

/** The edit, widened to line up again the groups that it changes, splits or joins. */
export function withAlignment(text: string, edit: TextEdit): TextEdit {
  const before = groupsTouching(text, edit);
  const start = Math.min(edit.start, before[0]?.start ?? Infinity);
  const end = Math.max(edit.end, before.at(-1)?.end ?? 0) + growthOf(edit);
  const edited = applyEdits(text, [edit]);
  return mergeEdits(edit, edited, alignmentEdits(edited, { start, end }));
}
