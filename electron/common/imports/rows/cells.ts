// From the cells of one row, whatever kind of file they were in, to the object that they name.
import { parseInstanceAddress } from '../../addresses/resource.ts';
import { isJsonObject, printJson } from '../../json/json.ts';
import { parseJson } from '../../json/parse.ts';
import { DiagnosticError, fail, messageOf } from '../../values/diagnostics.ts';
import type { ImportRow, ObjectKey, RowsRead, UnreadRow } from '../row.ts';
import type { Column } from './columns.ts';

/** Empty cells are left out. */
export type Cells = ReadonlyMap<Column, string>;

const TYPE_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
const ROUNDED_NUMBER = /^\d[.,]\d+E\+\d+$/;
const SHOWN_LENGTH = 60;

export const isTypeOrAddress = (text: string): boolean =>
  TYPE_NAME.test(text) || parseInstanceAddress(text) !== undefined;

function quoted(text: string): string {
  return JSON.stringify(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
}

function identityIn(cells: Cells): string | undefined {
  const members = [...cells].flatMap(([column, text]) =>
    column.startsWith('identity.') ? [[column.slice('identity.'.length), text] as const] : [],
  );
  const whole = cells.get('identity');
  if (whole === undefined) return members.length > 0 ? printJson(new Map(members)) : undefined;
  if (members.length > 0) fail('It gives the identity twice: whole, and in columns of its own.');
  let json;
  try {
    json = parseJson(whole);
  } catch (error) {
    fail(`Its identity is not JSON: ${messageOf(error)}.`);
  }
  return isJsonObject(json) ? printJson(json) : fail('Its identity must be a JSON object.');
}

function objectIn(cells: Cells): ObjectKey {
  const id = cells.get('id');
  const json = identityIn(cells);
  if (id === undefined) return json ? { kind: 'identity', json } : fail('It has no id or identity.');
  if (json !== undefined) fail('It has both an id and an identity. Keep one.');
  if (ROUNDED_NUMBER.test(id))
    fail(
      `Its id, ${id}, is a number that a spreadsheet has rounded. Format the column as text and enter it again.`,
    );
  return { kind: 'id', id };
}

function targetIn(cells: Cells): Pick<ImportRow, 'type' | 'name' | 'address'> {
  const [given, name] = [cells.get('type'), cells.get('name')];
  const isType = given !== undefined && TYPE_NAME.test(given);
  const text = cells.get('address') ?? (isType ? undefined : given);
  if (text === undefined) return { type: given ?? fail('It has no type.'), ...(name && { name }) };
  const address = parseInstanceAddress(text);
  if (address?.mode !== 'managed')
    fail(`${quoted(text)} is neither a resource type nor a resource's address.`);
  if (isType && given !== address.type)
    fail(`Its type is ${given}, but its address is that of ${address.type}.`);
  const isPlain = address.module.length === 0 && address.key === undefined;
  return isPlain ? { type: address.type, name: address.name } : { type: address.type, address: text };
}

function rowOf(cells: Cells, line: number): ImportRow {
  const [damaged] = [...cells].find(([, text]) => text.includes('\uFFFD')) ?? [];
  if (damaged) fail(`Its ${damaged} is not text in UTF-8 or UTF-16. Save the file as "CSV UTF-8".`);
  const provider = cells.get('provider');
  return { ...targetIn(cells), ...(provider && { provider }), object: objectIn(cells), line };
}

/** `cellsOf` throws `DiagnosticError` for a row that is unclear, and gives no cells for one to pass over. */
export function readEach<Item>(
  items: readonly Item[],
  firstLine: number,
  cellsOf: (item: Item) => Cells,
): RowsRead {
  const rows: ImportRow[] = [];
  const unread: UnreadRow[] = [];
  for (const [index, item] of items.entries()) {
    const line = firstLine + index;
    try {
      const cells = cellsOf(item);
      if (cells.size > 0) rows.push(rowOf(cells, line));
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      unread.push({ line, problem: error.message });
    }
  }
  return { rows, unread };
}

export function cellsUnder(columns: readonly (Column | undefined)[], texts: readonly string[]): Cells {
  return new Map(columns.flatMap((column, at) => (column && texts[at] ? [[column, texts[at]]] : [])));
}
