import { encodingOf, isZip } from '../../encoding.ts';
import { fail } from '../../values/diagnostics.ts';
import type { RowsRead } from '../row.ts';
import { readJsonRows } from './json.ts';
import { readUnderHeader, readWithoutHeader } from './table.ts';

export const MAX_ROWS_MEGABYTES = 20;

const JSON_START = /^\s*(\{\s*["}]|\[\s*[[\]{"])/;
/** No line of JSON begins so, and these get pasted along with it. */
const COMMENT_OR_FENCE = /(?<=^|\n)[ \t]*(?:#|\/\/|```)[^\r\n]*/g;
const IMPORT_BLOCK = /^\s*import[ \t]*\{/;

function checkSize(length: number): void {
  if (length > MAX_ROWS_MEGABYTES * 2 ** 20)
    fail('There are too many rows', `The limit is ${MAX_ROWS_MEGABYTES} MB. Import them in parts.`);
}

/** Throws `DiagnosticError` only if it is unclear where rows and columns are. */
export function readRowsText(given: string): RowsRead {
  checkSize(given.length);
  const text = given.replace(/^\uFEFF+/, '');
  if (text.includes('\0')) fail('This is not text in UTF-8 or UTF-16', 'Save it as "CSV UTF-8".');
  const bare = text.replace(COMMENT_OR_FENCE, '');
  if (JSON_START.test(bare)) return readJsonRows(bare);
  if (IMPORT_BLOCK.test(bare))
    fail(
      'These are import blocks, not rows',
      'Put them in a .tf file and plan, or write each as a row: ADDRESS,ID.',
    );
  return readUnderHeader(text) ?? readWithoutHeader(text);
}

/** A CSV, TSV or JSON file, told apart by its content. */
export function readRows(bytes: Uint8Array): RowsRead {
  checkSize(bytes.length);
  if (isZip(bytes)) fail("This is a spreadsheet's own file, or an archive", 'Save the sheet as "CSV UTF-8".');
  // Bytes of another encoding spoil only the rows that need them.
  return readRowsText(new TextDecoder(encodingOf(bytes)).decode(bytes));
}
