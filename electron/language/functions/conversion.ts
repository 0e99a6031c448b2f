import { hasMark, isSensitive, withMarks } from '../../common/values/marks.ts';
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

const to = (type: Type): FunctionDefinition => ofAnyValue('v', (value) => convertArgument(value, type, 0));

function ephemeralAsNull(value: Value): Value {
  if (!hasMark(value, EPHEMERAL)) return mapChildren(value, ephemeralAsNull);
  return withMarks(nullValue(typeOf(value)), (value.marks ?? 0) & ~EPHEMERAL);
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
    value.kind === 'unknown' ? unknownValue(boolType) : boolValue(isSensitive(value)),
  ),
  ephemeralasnull: ofAnyValue('value', ephemeralAsNull),
};
