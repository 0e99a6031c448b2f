import { attributeSchema, blockSchema, nestedSchema } from '../../common/schema/build.ts';
import type { CallSchema } from '../../common/calls/call.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { dynamicType, mapType, numberType, stringType } from '../../common/values/type.ts';

const optional = { optional: true };
const secret = { optional: true, sensitive: true };

export const THING = blockSchema(
  {
    name: attributeSchema(stringType, optional),
    tags: attributeSchema(mapType(stringType), optional),
    password: attributeSchema(stringType, secret),
    pin: attributeSchema(numberType, secret),
    vault: attributeSchema(mapType(stringType), secret),
    anything: attributeSchema(dynamicType, secret),
    key_wo: attributeSchema(stringType, { optional: true, writeOnly: true }),
  },
  {
    user: nestedSchema(
      'set',
      blockSchema({
        login: attributeSchema(stringType, optional),
        phrase: attributeSchema(stringType, secret),
      }),
    ),
  },
);

export const SETTINGS = blockSchema({
  address: attributeSchema(stringType, optional),
  token: attributeSchema(stringType, optional),
  headers: attributeSchema(mapType(stringType), optional),
});

/** A provider in which every kind of type, and a function, is called `thing`. */
export function sampleSchema(block: BlockSchema = THING): CallSchema {
  const types = new Map([['thing', { version: 0, block }]]);
  const described = { description: '', descriptionKind: 'plain' } as const;
  const id = { type: stringType, description: '', requiredForImport: true, optionalForImport: false };
  const parameter = { ...described, name: 'text', type: stringType, allowNull: true, allowUnknown: true };
  const signature = {
    ...described,
    summary: '',
    deprecationMessage: '',
    parameters: [parameter],
    variadicParameter: parameter,
    returnType: stringType,
  };
  return {
    provider: { version: 0, block: SETTINGS },
    providerMeta: { version: 0, block: blockSchema({}) },
    types: { resource: types, data: types, ephemeral: types, list: types, action: types, stateStore: types },
    identities: new Map([['thing', { version: 0, attributes: new Map([['id', id]]) }]]),
    functions: new Map([['thing', signature]]),
  };
}
