// Rows of cells between commas, semicolons, tabs or bars, with a header or without.
import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { fail } from '../../values/diagnostics.ts';
import type { RowsRead } from '../row.ts';
import { type Cells, cellsUnder, isTypeOrAddress, readEach } from './cells.ts';
import { type Column, columnOf, columnsOf, isHeader } from './columns.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_LINES = 50;
const NO_CELLS: Cells = new Map();
/** How spreadsheets are told to keep a cell as text. */
const TEXT_FORMULA = /^="(.*)"$/s;
const COMMAND = /^(?:terraform|tofu)\s+import\s+/;

/** Or a Markdown fence, which gets pasted along. */
const isComment = (text: string): boolean => /^\s*(#|```)/.test(text);

function recordsOf(text: string, delimiter: string, firstLine: number): string[][] {
  const records: string[][] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
      on_record: (cells) => void records.push(cells.map((cell) => cell.replace(TEXT_FORMULA, '$1'))),
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem =
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote that is never closed' : 'a misplaced quote';
    fail(`Row ${firstLine + records.length} has ${problem}`, 'Inside a quoted cell, write each " as "".');
  }
  return records;
}

/** Enough to recognise a line by, whatever its quotes are like. */
function roughCells(line: string, delimiter: string): string[] {
  return line.split(delimiter).map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
}

function checkWidth(cells: readonly string[], width: number, delimiter: string): void {
  const count = cells.findLastIndex((cell) => cell !== '') + 1;
  if (count > width)
    fail(
      `It has ${count} cells, not ${width}. Put quotes around an id that contains ${JSON.stringify(delimiter)}.`,
    );
}

/** Undefined if none of the first lines is a header. */
export function readUnderHeader(text: string): RowsRead | undefined {
  const lines = text.split(/(?<=\n|\r(?!\n))/, MAX_TITLE_LINES);
  for (const [index, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((candidate) => isHeader(roughCells(line, candidate)));
    if (delimiter === undefined) continue;
    const table = text.slice(lines.slice(0, index).join('').length);
    const [headings = [], ...records] = recordsOf(table, delimiter, index + 1);
    const columns = columnsOf(headings, `The header, in row ${index + 1},`);
    const width = headings.findLastIndex((heading) => heading !== '') + 1;
    return readEach(records, index + 2, (cells) => {
      const isHeaderAgain = columns.every((column, at) => column === columnOf(cells[at] ?? ''));
      if (isHeaderAgain || isComment(cells[0] ?? '')) return NO_CELLS;
      checkWidth(cells, width, delimiter);
      return cellsUnder(columns, cells);
    });
  }
  return undefined;
}

/** Type and id, or type, name and id. An address stands for type and name. */
function cellsByPosition(given: readonly string[], delimiter: string): Cells {
  const cells = given.slice(0, given.findLastIndex((cell) => cell !== '') + 1);
  const [first = ''] = cells;
  if (isComment(first)) return NO_CELLS;
  const hasName = given.length > 2 && !first.includes('.');
  const key = cells[hasName ? 2 : 1]?.startsWith('{"') ? 'identity' : 'id';
  const columns: Column[] = hasName ? ['type', 'name', key] : ['type', key];
  checkWidth(cells, columns.length, delimiter);
  return cellsUnder(columns, cells);
}

/** As in a shell, quotes around a word keep it whole. */
function wordsOf(line: string): string[] {
  const words = line
    .trim()
    .replace(COMMAND, '')
    .matchAll(/'([^']*)'(?!\S)|"([^"]*)"(?!\S)|\S+/g);
  return Array.from(words, ([word, single, double]) => single ?? double ?? word);
}

export function readWithoutHeader(text: string): RowsRead {
  const lines = text.split(/\r\n|\n|\r/);
  for (const line of lines.filter((candidate) => !isComment(candidate))) {
    const delimiter = DELIMITERS.find((candidate) => {
      const [first = '', ...others] = roughCells(line, candidate);
      return others.length > 0 && isTypeOrAddress(first);
    });
    if (delimiter !== undefined)
      return readEach(recordsOf(text, delimiter, 1), 1, (cells) => cellsByPosition(cells, delimiter));
  }
  return readEach(lines, 1, (line) => cellsByPosition(wordsOf(line), ' '));
}
