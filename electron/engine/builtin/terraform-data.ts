import { randomUUID } from 'node:crypto';
import { isJsonObject, type Json } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { valueFromJson } from '../../common/json/value-json.ts';
import { attributeSchema, blockSchema } from '../../common/schema/build.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import type { Schema } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { valuesIdentical } from '../../common/values/equality.ts';
import { dynamicType, stringType, typesEqual } from '../../common/values/type.ts';
import {
  attributeOf,
  isNull,
  isUnknown,
  nullValue,
  objectValue,
  stringValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import type { RawState, RemoteObject } from '../../plugin/provider.ts';
import { NO_PRIVATE } from '../lifecycle/objects.ts';

export const terraformData: Schema = {
  version: 0,
  block: blockSchema({
    id: attributeSchema(stringType, { computed: true, description: 'A string unique to this object.' }),
    input: attributeSchema(dynamicType, { optional: true, description: 'A value to keep in state.' }),
    output: attributeSchema(dynamicType, { computed: true, description: 'The input, once it is applied.' }),
    triggers_replace: attributeSchema(dynamicType, {
      optional: true,
      description: 'A change to it replaces the object.',
    }),
  }),
};

function dataObject(base: Value, changes: Readonly<Record<string, Value>>): RemoteObject {
  const names = [...terraformData.block.attributes.keys()];
  return {
    value: objectValue(names.map((name) => [name, changes[name] ?? attributeOf(base, name)])),
    private: NO_PRIVATE,
  };
}

function differs(name: string, prior: Value, proposed: Value): boolean {
  const [before, after] = [attributeOf(prior, name), attributeOf(proposed, name)];
  return !valuesIdentical(before, after) || !typesEqual(typeOf(before), typeOf(after));
}

export function planData(prior: Value, proposed: Value): { planned: RemoteObject; replace: boolean } {
  const input = attributeOf(proposed, 'input');
  const output = isNull(input) ? nullValue() : unknownValue(typeOf(input));
  const replace = !isNull(prior) && differs('triggers_replace', prior, proposed);
  if (isNull(prior) || replace)
    return { planned: dataObject(proposed, { id: unknownValue(stringType), output }), replace };
  return {
    planned: dataObject(
      proposed,
      differs('input', prior, proposed) ? { output: unknownValue(typeOf(input)) } : {},
    ),
    replace,
  };
}

function storedJson(state: RawState): Json {
  return 'json' in state
    ? parseJson(state.json)
    : fail('Unsupported state', 'These attributes are in the format of Terraform 0.11.');
}

export function fromNullResource(sourceTypeName: string, state: RawState): RemoteObject {
  const json = storedJson(state);
  if (sourceTypeName !== 'null_resource' || !isJsonObject(json))
    fail('Unsupported move', 'Only a null_resource can become a terraform_data.');
  const triggers = valueFromJson(json.get('triggers') ?? null, { kind: 'map', element: stringType });
  return dataObject(nullValue(), {
    id: valueFromJson(json.get('id') ?? null, stringType),
    triggers_replace: triggers.kind === 'map' ? objectValue(triggers.entries) : nullValue(),
  });
}

export const decodeData = (state: RawState): Value =>
  valueFromJson(storedJson(state), impliedType(terraformData.block));

export const importData = (id: string): RemoteObject => dataObject(nullValue(), { id: stringValue(id) });

export function applyData(planned: RemoteObject): RemoteObject {
  const { value } = planned;
  if (isNull(value)) return planned;
  return dataObject(value, {
    ...(isUnknown(attributeOf(value, 'id')) && { id: stringValue(randomUUID()) }),
    ...(isUnknown(attributeOf(value, 'output')) && { output: attributeOf(value, 'input') }),
  });
}
