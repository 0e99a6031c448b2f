import { randomUUID } from 'node:crypto';
import { BUILTIN_PROVIDER } from '../../common/addresses/provider.ts';
import { parseJson } from '../../common/json/parse.ts';
import { valueFromJson } from '../../common/json/value-json.ts';
import { attributeSchema, blockSchema } from '../../common/schema/build.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import type { ProviderSchema, Schema } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { valuesIdentical } from '../../common/values/equality.ts';
import { attributeStep } from '../../common/values/path.ts';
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
import { isJsonObject } from '../../common/json/json.ts';
import type { RawState, RemoteObject } from '../../plugin/provider.ts';
import { NO_PRIVATE } from '../lifecycle/objects.ts';
import type { AvailableProvider, EngineProvider } from '../providers.ts';

const terraformData: Schema = {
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

const none = new Map<string, never>();
const schema: ProviderSchema = {
  provider: { version: 0, block: blockSchema({}) },
  capabilities: {
    planDestroy: false,
    schemaCallOptional: true,
    moveResourceState: true,
    generateResourceConfig: false,
  },
  types: {
    resource: new Map([['terraform_data', terraformData]]),
    data: none,
    ephemeral: none,
    list: none,
    action: none,
    stateStore: none,
  },
  identities: none,
  functions: none,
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

function planData(prior: Value, proposed: Value): { planned: RemoteObject; replace: boolean } {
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

function storedJson(state: RawState): ReturnType<typeof parseJson> {
  return 'json' in state
    ? parseJson(state.json)
    : fail('Unsupported state', 'These attributes are in the format of Terraform 0.11.');
}

function fromNullResource(sourceTypeName: string, state: RawState): RemoteObject {
  const json = storedJson(state);
  if (sourceTypeName !== 'null_resource' || !isJsonObject(json))
    fail('Unsupported move', 'Only a null_resource can become a terraform_data.');
  const triggers = valueFromJson(json.get('triggers') ?? null, { kind: 'map', element: stringType });
  return dataObject(nullValue(), {
    id: valueFromJson(json.get('id') ?? null, stringType),
    triggers_replace: triggers.kind === 'map' ? objectValue(triggers.entries) : nullValue(),
  });
}

const answer = <Fields>(fields: Fields): Promise<Fields & { diagnostics: [] }> =>
  Promise.resolve({ ...fields, diagnostics: [] });
const absent = (): never => fail('Unsupported call', 'The built-in provider has only terraform_data.');

const process: EngineProvider = {
  schema,
  validateProviderConfig: () => answer({}),
  configure: () => answer({}),
  validateResourceConfig: () => answer({}),
  upgradeResourceState: ({ state }) =>
    answer({ value: valueFromJson(storedJson(state), impliedType(terraformData.block)) }),
  readResource: ({ current }) => answer({ result: current }),
  planResourceChange({ prior, proposed }) {
    const { planned, replace } = planData(prior.value, proposed);
    return answer({
      planned,
      requiresReplace: replace ? [[attributeStep('triggers_replace')]] : [],
      legacyTypeSystem: false,
    });
  },
  applyResourceChange({ planned }) {
    const { value } = planned;
    const settled = (name: string, known: Value): Record<string, Value> =>
      isUnknown(attributeOf(value, name)) ? { [name]: known } : {};
    const changes = {
      ...settled('id', stringValue(randomUUID())),
      ...settled('output', attributeOf(value, 'input')),
    };
    return answer({ result: isNull(value) ? planned : dataObject(value, changes), legacyTypeSystem: false });
  },
  importResourceState(request) {
    const id = 'id' in request ? stringValue(request.id) : absent();
    return answer({ imported: [{ typeName: request.typeName, ...dataObject(nullValue(), { id }) }] });
  },
  moveResourceState: ({ sourceTypeName, sourceState }) =>
    answer({ result: fromNullResource(sourceTypeName, sourceState) }),
  upgradeResourceIdentity: absent,
  validateDataSourceConfig: absent,
  readDataSource: absent,
  validateEphemeralResourceConfig: absent,
  openEphemeralResource: absent,
  renewEphemeralResource: absent,
  closeEphemeralResource: absent,
  callFunction: absent,
  stop: () => Promise.resolve(),
  close: () => Promise.resolve(),
};

/** `terraform.io/builtin/terraform`, which the CLIs carry inside them. */
export const builtinProvider: AvailableProvider = {
  address: BUILTIN_PROVIDER,
  schema,
  unconfigured: () => Promise.resolve(process),
  start: () => Promise.resolve(process),
};
