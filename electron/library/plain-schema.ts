import { printJson } from '../common/json/json.ts';
import { typeToJson } from '../common/json/type-json.ts';
import type * as inner from '../common/schema/schema.ts';
import type { Type } from '../common/values/type.ts';
import type * as plain from './schema-types.ts';

const plainType = (type: Type): plain.TypeDescription =>
  JSON.parse(printJson(typeToJson(type))) as plain.TypeDescription;

function record<From, To>(
  entries: ReadonlyMap<string, From>,
  change: (entry: From) => To,
): Record<string, To> {
  return Object.fromEntries(Array.from(entries, ([name, entry]) => [name, change(entry)]));
}

export function lazyRecord<From, To>(
  table: inner.SchemaTable<From>,
  change: (entry: From) => To,
): Record<string, To> {
  const lazy: Record<string, To> = {};
  for (const name of table.keys()) {
    let changed: To | undefined;
    const get = (): To | undefined => {
      const entry = table.get(name);
      return entry && (changed ??= change(entry));
    };
    Object.defineProperty(lazy, name, { enumerable: true, get });
  }
  return lazy;
}

function plainAttribute({ type, nested, ...flags }: inner.AttributeSchema): plain.AttributeSchema {
  if (!nested) return { type: plainType(type), ...flags };
  const { block, ...nesting } = nested;
  return {
    type: plainType(type),
    nestedType: { ...nesting, attributes: record(block.attributes, plainAttribute) },
    ...flags,
  };
}

function plainBlock({ attributes, blocks, ...documentation }: inner.BlockSchema): plain.BlockSchema {
  return {
    attributes: record(attributes, plainAttribute),
    blockTypes: record(blocks, (nested) => ({ ...nested, block: plainBlock(nested.block) })),
    ...documentation,
  };
}

const plainSchema = ({ version, block }: inner.Schema): plain.Schema => ({
  version,
  block: plainBlock(block),
});

function withPlainType<Typed extends { type: Type }>(
  typed: Typed,
): Omit<Typed, 'type'> & { type: plain.TypeDescription } {
  return { ...typed, type: plainType(typed.type) };
}

export function plainIdentitySchema({ version, attributes }: inner.IdentitySchema): plain.IdentitySchema {
  return { version, attributes: record(attributes, withPlainType) };
}

export function plainFunction({
  parameters,
  variadicParameter,
  returnType,
  ...documentation
}: inner.FunctionSchema): plain.FunctionSchema {
  return {
    ...documentation,
    parameters: parameters.map(withPlainType),
    ...(variadicParameter && { variadicParameter: withPlainType(variadicParameter) }),
    returnType: plainType(returnType),
  };
}

export function plainCapabilities({
  schemaCallOptional,
  ...others
}: inner.ServerCapabilities): plain.ServerCapabilities {
  return { ...others, getProviderSchemaOptional: schemaCallOptional };
}

export function plainProviderSchema({
  provider,
  providerMeta,
  capabilities,
  types,
  functions,
}: inner.ProviderSchema): plain.ProviderSchema {
  return {
    provider: plainSchema(provider),
    ...(providerMeta && { providerMeta: plainSchema(providerMeta) }),
    serverCapabilities: plainCapabilities(capabilities),
    resourceSchemas: lazyRecord(types.resource, plainSchema),
    dataSourceSchemas: lazyRecord(types.data, plainSchema),
    ephemeralResourceSchemas: lazyRecord(types.ephemeral, plainSchema),
    listResourceSchemas: lazyRecord(types.list, plainSchema),
    actionSchemas: lazyRecord(types.action, plainSchema),
    stateStoreSchemas: lazyRecord(types.stateStore, plainSchema),
    functions: lazyRecord(functions, plainFunction),
  };
}
