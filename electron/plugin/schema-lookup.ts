import { identityType, impliedType } from '../common/schema/implied-type.ts';
import type { ProviderSchema, Schema, SchemaKind } from '../common/schema/schema.ts';
import { fail } from '../common/values/diagnostics.ts';
import type { Type } from '../common/values/type.ts';

const KIND_NAMES: Readonly<Record<SchemaKind, string>> = {
  resource: 'resource type',
  data: 'data source',
  ephemeral: 'ephemeral resource type',
  list: 'list resource type',
  action: 'action',
  stateStore: 'state store',
};

export function requireSchema(schema: ProviderSchema, kind: SchemaKind, typeName: string): Schema {
  return (
    schema.types[kind].get(typeName) ??
    fail(
      `Unknown ${KIND_NAMES[kind]}`,
      `The provider has no ${KIND_NAMES[kind]} named ${JSON.stringify(typeName)}.`,
    )
  );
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
