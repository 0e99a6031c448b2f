// The calls about the provider as a whole.
import type { MessageInitShape } from '@bufbuild/protobuf';
import { printJson } from '../../electron/common/json/json.ts';
import { typeToJson } from '../../electron/common/json/type-json.ts';
import type { BlockSchema, Nesting } from '../../electron/common/schema/schema.ts';
import { dynamicType, stringType, type Type } from '../../electron/common/values/type.ts';
import type { Schema_AttributeSchema, SchemaSchema } from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { attributeSchema, blockSchema } from '../../electron/common/schema/build.ts';
import { said } from './hostile.ts';
import { acceptAny } from './other-kinds.ts';
import { Remote } from './remote.ts';
import * as schemas from './schemas.ts';
import { events, logged, obey, session } from './session.ts';
import { settings } from './settings.ts';
import { asWarning, decode, type Handlers, problem, textOf } from './wire.ts';

type WireSchema = MessageInitShape<typeof SchemaSchema>;

/** The same numbers serve blocks and nested attributes. */
const NESTING_MODES: Record<Nesting, number> = { single: 1, list: 2, set: 3, map: 4, group: 5 };

/** Kind 1 is Markdown. */
const described = said ? { description: said, descriptionKind: 1 } : {};

const encodeType = (type: Type): Uint8Array => Buffer.from(printJson(typeToJson(type)));

function encodeAttributes({ attributes }: BlockSchema): MessageInitShape<typeof Schema_AttributeSchema>[] {
  return Array.from(
    attributes,
    ([name, { type, nested, required, optional, computed, sensitive, writeOnly }]) => ({
      name,
      ...described,
      required,
      optional,
      computed,
      sensitive,
      writeOnly,
      ...(nested
        ? {
            nestedType: {
              nesting: NESTING_MODES[nested.nesting],
              attributes: encodeAttributes(nested.block),
            },
          }
        : { type: encodeType(type) }),
    }),
  );
}

function encodeSchema(block: BlockSchema, version = 0): WireSchema {
  const blockTypes = Array.from(block.blocks, ([typeName, nested]) => ({
    typeName,
    block: encodeSchema(nested.block).block,
    nesting: NESTING_MODES[nested.nesting],
    minItems: BigInt(nested.minItems),
    maxItems: BigInt(nested.maxItems),
  }));
  return {
    version: BigInt(version),
    block: { ...described, attributes: encodeAttributes(block), blockTypes },
  };
}

const hostileBlock = blockSchema({ [said]: attributeSchema(stringType, { required: true }) });

const functions = {
  echo: {
    summary: 'Returns its argument',
    parameters: [
      { name: 'value', type: encodeType(dynamicType), allowNullValue: true, allowUnknownValues: true },
    ],
    return: { type: encodeType(dynamicType) },
  },
  join: {
    summary: 'Joins strings, none of which may be empty',
    parameters: [{ name: 'separator', type: encodeType(stringType) }],
    variadicParameter: { name: 'parts', type: encodeType(stringType) },
    return: { type: encodeType(stringType) },
  },
};

const wholeSchema = {
  provider: encodeSchema(schemas.providerBlock),
  providerMeta: encodeSchema(schemas.metaBlock),
  serverCapabilities: {
    planDestroy: settings.planDestroy,
    getProviderSchemaOptional: settings.schemaCallOptional,
    moveResourceState: true,
    generateResourceConfig: true,
  },
  resourceSchemas: Object.fromEntries(
    Array.from(schemas.resourceSchemas, ([type, { block, version }]) => [type, encodeSchema(block, version)]),
  ),
  dataSourceSchemas: {
    fixture_lookup: encodeSchema(schemas.lookupBlock),
    ...(said && { [`fixture_${said}`]: encodeSchema(hostileBlock) }),
  },
  ephemeralResourceSchemas: { fixture_lease: encodeSchema(schemas.leaseBlock) },
  listResourceSchemas: { fixture_thing: encodeSchema(schemas.listBlock) },
  actionSchemas: { fixture_notify: { schema: encodeSchema(schemas.notifyBlock) } },
  ...(settings.protocol === 6 && { stateStoreSchemas: { fixture_store: encodeSchema(schemas.storeBlock) } }),
  functions,
  diagnostics: settings.schemaWarning ? [asWarning(problem(`Fixture schema warning${said}`, said))] : [],
};

const typeNames = (table: object = {}): { typeName: string }[] =>
  Object.keys(table).map((typeName) => ({ typeName }));

export const providerHandlers: Handlers = {
  getProviderSchema() {
    session.schemaAsked = true;
    return logged('schema', {}, () => wholeSchema);
  },

  getMetadata: () => ({
    serverCapabilities: wholeSchema.serverCapabilities,
    resources: typeNames(wholeSchema.resourceSchemas),
    dataSources: typeNames(wholeSchema.dataSourceSchemas),
    ephemeralResources: typeNames(wholeSchema.ephemeralResourceSchemas),
    listResources: typeNames(wholeSchema.listResourceSchemas),
    actions: typeNames(wholeSchema.actionSchemas),
    stateStores: typeNames(wholeSchema.stateStoreSchemas),
    functions: Object.keys(functions).map((name) => ({ name })),
  }),

  getFunctions: () => ({ functions }),

  getResourceIdentitySchemas: () => ({
    identitySchemas: Object.fromEntries(
      Array.from(schemas.identitySchemas, ([type, { version, key }]) => [
        type,
        {
          version: BigInt(version),
          identityAttributes: [{ name: key, type: encodeType(stringType), requiredForImport: true }],
        },
      ]),
    ),
  }),

  validateProviderConfig: acceptAny(schemas.providerBlock),

  configureProvider({ config: encoded, terraformVersion: client, clientCapabilities }) {
    if (session.configured) throw new Error('The provider was configured twice.');
    if (!settings.schemaCallOptional && !session.schemaAsked)
      throw new Error('The schema was never asked for.');
    const config = decode(encoded, schemas.providerBlock);
    const folder = textOf(config, 'remote');
    if (folder !== undefined || !session.remote) session.remote = new Remote(folder ?? 'remote');
    session.region = textOf(config, 'region');
    return logged('configure', { client }, async () => {
      const { fault, failed, diagnostics } = await obey('configure', config);
      session.defers = fault === 'defer' && clientCapabilities?.deferralAllowed === true;
      session.configured = !failed;
      return { diagnostics };
    });
  },

  stopProvider: () =>
    logged('stop', {}, () => {
      events.emit('stop');
      return {};
    }),
};
