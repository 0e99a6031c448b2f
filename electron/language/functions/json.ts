import { printJson } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { impliedValueFromJson, valueToJson } from '../../common/json/value-json.ts';
import { ValueError } from '../../common/values/convert.ts';
import { isCertainlyNotNull } from '../../common/values/refine.ts';
import { boolType, dynamicType, numberType, stringType, type Type } from '../../common/values/type.ts';
import { isWhollyKnown, stringValue, unknownValue, type Value } from '../../common/values/value.ts';
import { kindOf } from '../expressions/access.ts';
import { FunctionError, FunctionRefusal } from './definition.ts';
import { anything, argumentAt, type Family, text, textOf } from './signature.ts';

const UNSAFE_IN_HTML = /[<>&\u2028\u2029]/g;
const OPENERS: Partial<Record<Type['kind'], string>> = {
  string: '"',
  list: '[',
  set: '[',
  tuple: '[',
  map: '{',
  object: '{',
};

export function encodeJson(value: Value): string {
  try {
    return printJson(valueToJson(value)).replace(
      UNSAFE_IN_HTML,
      (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  } catch (error) {
    throw error instanceof ValueError ? new FunctionError(error.reason) : error;
  }
}

/** An escape for half a character reads as U+FFFD. */
const mendSurrogates = (json: string): string =>
  json.replace(/\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f][\da-f]{2})|.)/gi, (escape, lone) =>
    lone ? '\\ufffd' : escape,
  );

function decodeJson(json: string): Value {
  try {
    return impliedValueFromJson(parseJson(mendSurrogates(json)));
  } catch (error) {
    if (error instanceof ValueError) throw new FunctionRefusal(error.reason);
    if (!(error instanceof SyntaxError)) throw error;
    throw error.message.startsWith('nested')
      ? new FunctionRefusal(error.message)
      : new FunctionError(error.message, 0);
  }
}

/** What the first character of JSON that is not known yet says about its type. */
function decodedType([json]: readonly Value[]): Type {
  const first = (json?.kind === 'unknown' && json.refinements?.prefix?.trim().charAt(0)) || '[';
  if (first === '"') return stringType;
  if ('tf'.includes(first)) return boolType;
  if (/[-\d.]/.test(first)) return numberType;
  if ('{[n'.includes(first)) return dynamicType;
  throw new FunctionError("JSON can't start like this", 0);
}

export const jsonFunctions: Family = {
  jsonencode: {
    parameters: [anything('val')],
    returns: stringType,
    neverNull: true,
    call(args) {
      const value = argumentAt(args, 0);
      if (isWhollyKnown(value)) return stringValue(encodeJson(value));
      const prefix = isCertainlyNotNull(value) ? OPENERS[kindOf(value)] : undefined;
      return unknownValue(stringType, prefix ? { prefix } : undefined);
    },
  },
  jsondecode: { parameters: [text('str')], returns: decodedType, call: ([json]) => decodeJson(textOf(json)) },
};
