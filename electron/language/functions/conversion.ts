import { hasMark, isSensitive, withMarks } from '../../common/values/marks.ts';
import { unknownNotNull } from '../../common/values/refine.ts';
import {
  boolType,
  dynamicType,
  listType,
  mapType,
  numberType,
  setType,
  stringType,
  type Type,
} from '../../common/values/type.ts';
import {
  boolValue,
  EPHEMERAL,
  nullValue,
  SENSITIVE,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { mapChildren } from '../../common/values/walk.ts';
import { withoutOwnMarks } from '../expressions/deep-marks.ts';
import type { FunctionDefinition } from './definition.ts';
import { anything, argumentAt, convertArgument, type Family } from './signature.ts';

function ofAnyValue(name: string, compute: (value: Value) => Value): FunctionDefinition {
  return {
    parameters: [anything(name, { allowMarked: true })],
    returns: dynamicType,
    call: (args) => compute(argumentAt(args, 0)),
  };
}

function to(type: Type): FunctionDefinition {
  const call = (args: readonly Value[]): Value => convertArgument(argumentAt(args, 0), type, 0);
  // An unknown is converted only to see whether its type could be.
  return {
    parameters: [anything('v', { allowMarked: true, allowUnknown: false })],
    returns: (args) => call(args) && type,
    call,
  };
}

function ephemeralAsNull(value: Value): Value {
  const kept = (value.marks ?? 0) & ~EPHEMERAL;
  if (value.kind === 'unknown') return withMarks(unknownValue(value.type), kept);
  return hasMark(value, EPHEMERAL)
    ? withMarks(nullValue(typeOf(value)), kept)
    : mapChildren(value, ephemeralAsNull);
}

export const conversionFunctions: Family = {
  tobool: to(boolType),
  tonumber: to(numberType),
  tostring: to(stringType),
  tolist: to(listType(dynamicType)),
  toset: to(setType(dynamicType)),
  tomap: to(mapType(dynamicType)),
  sensitive: ofAnyValue('value', (value) => withMarks(value, SENSITIVE)),
  nonsensitive: ofAnyValue('value', (value) =>
    withMarks(withoutOwnMarks(value), (value.marks ?? 0) & ~SENSITIVE),
  ),
  issensitive: ofAnyValue('value', (value) =>
    value.kind === 'unknown' ? unknownNotNull(boolType) : boolValue(isSensitive(value)),
  ),
  ephemeralasnull: ofAnyValue('value', ephemeralAsNull),
};
