import { isJsonArray, isJsonObject, type Json, printJson } from '../../json/json.ts';
import { parseJson } from '../../json/parse.ts';
import { fail, messageOf } from '../../values/diagnostics.ts';
import type { RowsRead } from '../row.ts';
import { type Cells, cellsUnder, readEach } from './cells.ts';
import { columnsOf, isHeader } from './columns.ts';

const SHAPE = 'Write a list of objects such as {"type": "aws_vpc", "name": "main", "id": "vpc-0a1b"}.';

/** A number keeps the digits that it was written with. */
const textOf = (json: Json): string =>
  typeof json === 'string' ? json : json === null ? '' : printJson(json);

function cellsOf(item: Json): Cells {
  if (item === null) return new Map();
  if (!isJsonObject(item)) fail(`It is not an object. ${SHAPE}`);
  const members = [...item.values()];
  const columns = columnsOf([...item.keys()], 'It');
  const id = members[columns.indexOf('id')];
  if (isJsonObject(id) || isJsonArray(id)) fail('Its id is not text. An object belongs under "identity".');
  const cells = cellsUnder(columns, members.map(textOf));
  return cells.size > 0 ? cells : fail('It has no type, and no id or identity.');
}

function parsed(text: string, what: string): Json {
  try {
    return parseJson(text);
  } catch (error) {
    return fail(`${what} is not valid JSON`, `Reading stopped: ${messageOf(error)}.`);
  }
}

function itemsIn(json: Json): readonly Json[] {
  if (isJsonArray(json)) return json;
  if (!isJsonObject(json) || isHeader([...json.keys()])) return [json];
  const [only, ...others] = [...json.values()].filter(isJsonArray);
  return only && others.length === 0 ? only : fail('This JSON is not one list of rows', SHAPE);
}

/** A list of objects, an object around one such list, or one object a line. Rows are counted by item. */
export function readJsonRows(text: string): RowsRead {
  const lines = text.split('\n').map((line) => line.trim());
  const isOneALine = lines.filter(Boolean).length > 1 && /^\{.*\}$/.test(lines.find(Boolean) ?? '');
  if (isOneALine) return readEach(lines, 1, (line) => cellsOf(line ? parsed(line, 'It') : null));
  return readEach(itemsIn(parsed(text, 'This')), 1, cellsOf);
}
