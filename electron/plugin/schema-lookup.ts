import { identityType, impliedType } from '../common/schema/implied-type.ts';
import type { FunctionSchema, ProviderSchema, Schema, SchemaKind } from '../common/schema/schema.ts';
import { fail } from '../common/values/diagnostics.ts';
import { didYouMean } from '../common/values/suggest.ts';
import type { Type } from '../common/values/type.ts';
import type { CallOptions, FunctionCalls } from './provider.ts';
import { ifSupported } from './unsupported.ts';

const KIND_NAMES: Readonly<Record<SchemaKind, string>> = {
  resource: 'resource type',
  data: 'data source',
  ephemeral: 'ephemeral resource type',
  list: 'list resource type',
  action: 'action',
  stateStore: 'state store',
};

export function requireSchema(schema: ProviderSchema, kind: SchemaKind, typeName: string): Schema {
  const found = schema.types[kind].get(typeName);
  if (found) return found;
  const hint = typeof typeName === 'string' ? didYouMean(typeName, schema.types[kind].keys()) : '';
  const what = KIND_NAMES[kind];
  return fail(`Unknown ${what}`, `The provider has no ${what} named ${JSON.stringify(typeName)}.${hint}`);
}

export function requireType(schema: ProviderSchema, kind: SchemaKind, typeName: string): Type {
  return impliedType(requireSchema(schema, kind, typeName).block);
}

export function requireIdentityType(schema: ProviderSchema, typeName: string): Type {
  const identity = schema.identities.get(typeName);
  if (identity) return identityType(identity);
  requireSchema(schema, 'resource', typeName);
  return fail('Resource type without identity', `The provider describes no identity for ${typeName}.`);
}

/** A provider may offer more functions once it is configured than its schema lists. */
export async function requireFunction(
  calls: Pick<FunctionCalls, 'getFunctions'>,
  schema: ProviderSchema,
  name: string,
  options?: CallOptions,
): Promise<FunctionSchema> {
  return (
    schema.functions.get(name) ??
    (await ifSupported(calls.getFunctions({}, options)))?.functions.get(name) ??
    fail('Unknown function', `The provider has no function named ${JSON.stringify(name)}.`)
  );
}
