import { dynamicType, objectType, stringType } from '../../common/values/type.ts';
import { listValue, objectValue, stringValue, type Value } from '../../common/values/value.ts';
import { FunctionError } from './definition.ts';
import { loadCsvLibrary } from './libraries.cjs';
import { type Family, ofStrings } from './signature.ts';

function readRows(csv: string): string[][] {
  const { parse, CsvError } = loadCsvLibrary();
  try {
    return parse(csv.replace(/\r(?=\n|$)/g, ''), { record_delimiter: '\n', skip_empty_lines: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem = error.code.includes('QUOTE')
      ? 'a misplaced quote'
      : 'a different number of fields than the first';
    throw new FunctionError(`line ${String(error.lines)} has ${problem}`, 0);
  }
}

function decodeCsv(csv: string): Value {
  const [names, ...rows] = readRows(csv);
  if (!names) throw new FunctionError('a first line with the names of the columns is required', 0);
  if (new Set(names).size < names.length) throw new FunctionError('two columns have the same name', 0);
  return listValue(
    objectType(names.map((name) => [name, stringType])),
    rows.map((row) => objectValue(names.map((name, column) => [name, stringValue(row[column] ?? '')]))),
  );
}

export const csvFunctions: Family = {
  csvdecode: ofStrings(['str'], dynamicType, (_, csv) => decodeCsv(csv)),
};
