import { isJsonArray, isJsonNumber, isJsonObject, type Json, type JsonObject } from '../common/json/json.ts';

// Readers of typed JSON fields. As for the CLIs, null is the same as absent. Their errors name a
// field and never its value, which may be secret.

/** More than other JSON gets, since one deep value from a CLI would bar the whole state. */
export const MAX_STATE_DEPTH = 1100;

export function malformed(problem: string): never {
  throw new SyntaxError(problem);
}

export function asObject(json: Json | undefined, what: string): JsonObject {
  return isJsonObject(json) ? json : malformed(`${what} is not an object`);
}

export function asString(json: Json | undefined, what: string): string {
  return typeof json === 'string' ? json : malformed(`${what} is not a string`);
}

export function asArray(json: Json | undefined, what: string): readonly Json[] {
  return isJsonArray(json) ? json : malformed(`${what} is not a list`);
}

export function asCount(json: Json | undefined, what: string): number {
  const count = isJsonNumber(json) ? Number(json.digits) : NaN;
  return Number.isSafeInteger(count) && count >= 0
    ? count
    : malformed(`${what} is not a whole number from 0 up`);
}

export function stringField(object: JsonObject, name: string): string {
  return asString(object.get(name) ?? '', `"${name}"`);
}

export function arrayField(object: JsonObject, name: string): readonly Json[] {
  return asArray(object.get(name) ?? [], `"${name}"`);
}

export function objectField(object: JsonObject, name: string): JsonObject {
  return asObject(object.get(name) ?? new Map(), `"${name}"`);
}

export function countField(object: JsonObject, name: string): number {
  return asCount(object.get(name) ?? { digits: '0' }, `"${name}"`);
}

export function flagField(object: JsonObject, name: string): boolean {
  const flag = object.get(name) ?? false;
  return typeof flag === 'boolean' ? flag : malformed(`"${name}" is neither true nor false`);
}

export function fieldsExcept(object: JsonObject, names: readonly string[]): Map<string, Json> {
  return new Map([...object].filter(([name]) => !names.includes(name)));
}

/** Says where a fault that `read` finds lies. */
export function within<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof SyntaxError ? new SyntaxError(`in ${place}, ${error.message}`) : error;
  }
}
