import fs from 'node:fs';
import path from 'node:path';
import { setValue } from '../../common/values/set.ts';
import { boolType, setType, stringType } from '../../common/values/type.ts';
import { boolValue, stringValue, type Value } from '../../common/values/value.ts';
import { decodeUtf8 } from './bytes.ts';
import {
  type FunctionContext,
  type FunctionDefinition,
  FunctionError,
  FunctionRefusal,
  PathRefusal,
} from './definition.ts';
import { matchingFiles } from './glob.ts';
import { cleanPath, expandHome, withSlashes } from './paths.ts';
import { type Family, markedWhenKnown, ofStrings } from './signature.ts';

const MAX_FILE_BYTES = 256 * 1024 * 1024;

function fileError(given: string, problem: string): FunctionError {
  return new FunctionError(`${JSON.stringify(given)} ${problem}`, 0, `the path ${problem}`);
}

function checkPath({ reach }: FunctionContext, file: string, given: string): void {
  const ticket = reach?.refusal(file, 'read');
  if (ticket !== undefined) throw new PathRefusal(JSON.stringify(given), ticket);
}

/** Runs `use` on the file, or gives undefined if there is none. */
function withFile<Result>(
  context: FunctionContext,
  given: string,
  use: (file: string, size: number) => Result,
): Result | undefined {
  const file = path.resolve(context.folder, expandHome(given));
  checkPath(context, file, given);
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isFile())
      throw fileError(given, stats.isDirectory() ? 'is a folder, not a file' : 'is not a regular file');
    return stats && use(file, stats.size);
  } catch (error) {
    throw error instanceof Error && 'code' in error
      ? fileError(given, `can't be read (${String(error.code)})`)
      : error;
  }
}

export function useFile<Result>(
  context: FunctionContext,
  given: string,
  use: (file: string, size: number) => Result,
): Result {
  const result = withFile(context, given, use);
  if (result !== undefined) return result;
  throw fileError(
    given,
    'does not exist. A file must be there before planning; for one that a resource makes, use an attribute of that resource',
  );
}

function readBytes(context: FunctionContext, given: string): Buffer {
  return useFile(context, given, (file, size) => {
    if (size > MAX_FILE_BYTES)
      throw new FunctionRefusal(`a file can be at most ${MAX_FILE_BYTES / 1024 ** 2} MB`);
    return fs.readFileSync(file);
  });
}

export function readText(context: FunctionContext, given: string): string {
  return decodeUtf8(readBytes(context, given), 'the file is not UTF-8 text; use filebase64 for other files');
}

export function ofPath(compute: (context: FunctionContext, given: string) => string): FunctionDefinition {
  return ofStrings(['path'], stringType, (context, given) => stringValue(compute(context, given)));
}

function fileSet(context: FunctionContext, base: string, pattern: string): Value {
  const { folder } = context;
  const whole = withSlashes(cleanPath(path.join(base, pattern)));
  const files = matchingFiles(folder, whole, (location) => checkPath(context, location, whole));
  return setValue(
    stringType,
    files.map((file) => stringValue(withSlashes(path.relative(path.resolve(folder, base), file)))),
  );
}

export const fileFunctions: Family = {
  file: markedWhenKnown(ofPath(readText)),
  filebase64: markedWhenKnown(ofPath((context, given) => readBytes(context, given).toString('base64'))),
  fileexists: markedWhenKnown(
    ofStrings(['path'], boolType, (context, given) =>
      boolValue(withFile(context, given, () => true) ?? false),
    ),
  ),
  fileset: markedWhenKnown(ofStrings(['path', 'pattern'], setType(stringType), fileSet)),
};
