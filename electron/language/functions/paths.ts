import os from 'node:os';
import path from 'node:path';
import { stringType } from '../../common/values/type.ts';
import { stringValue } from '../../common/values/value.ts';
import { FunctionError } from './definition.ts';
import { type Family, ofStrings, textFunction } from './signature.ts';

export const withSlashes = (given: string): string => given.replaceAll(path.sep, '/');

/** Without `.`, `..`, doubled separators or a trailing one. */
export function cleanPath(given: string): string {
  const normal = path.normalize(given);
  return normal.endsWith(path.sep) && normal !== path.parse(normal).root ? normal.slice(0, -1) : normal;
}

export function expandHome(given: string): string {
  if (!given.startsWith('~')) return given;
  if (!/^~(?:$|[/\\])/.test(given))
    throw new FunctionError("another user's home folder can't be expanded", 0);
  return cleanPath(path.join(os.homedir(), given.slice(1)));
}

export const pathFunctions: Family = {
  abspath: ofStrings(['path'], stringType, ({ folder }, given) =>
    stringValue(withSlashes(path.resolve(folder, given))),
  ),
  basename: textFunction(['path'], (given) => path.basename(given) || (given === '' ? '.' : path.sep)),
  dirname: textFunction(['path'], (given) =>
    cleanPath(given.slice(0, withSlashes(given).lastIndexOf('/') + 1)),
  ),
  pathexpand: textFunction(['path'], expandHome),
};
