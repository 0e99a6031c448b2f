// Which part of the schema types each value of a call. The descriptors say everything else.
import type { CallSchema, DecodedCall } from '../../common/calls/call.ts';
import { fieldIn, type FieldPath, leavesOf, type Message, textIn } from '../../common/calls/message.ts';
import { factsOf, type Method } from '../../common/calls/methods.ts';
import { identityType, impliedType } from '../../common/schema/implied-type.ts';
import type { BlockSchema, Schema } from '../../common/schema/schema.ts';
import { boolType, numberType, type Type } from '../../common/values/type.ts';
import type { TableName } from '../schema-layout.ts';

export interface Slot {
  readonly type: Type;
  /** If the value is a block's. */
  readonly block?: BlockSchema;
}

export interface SchemaNeed {
  readonly table: TableName;
  readonly name: string;
}

/** The fields in which requests name what they are about. */
export const NAMING_FIELDS = ['typeName', 'actionType', 'targetTypeName', 'name'] as const;

const PLAIN_TYPES = new Map([
  ['includeResourceObject', boolType],
  ['limit', numberType],
]);

export function typeNameIn(request: Message | undefined): string | undefined {
  const naming = fieldIn(request, 'meta', 'message')?.message ?? request;
  return NAMING_FIELDS.map((name) => textIn(naming, name)).find(Boolean);
}

/** An import may answer with objects of other types, and a move starts from another. */
export function typeNameAt(message: Message, [first, index]: FieldPath, usual?: string): string | undefined {
  if (first === 'sourceState' || first === 'sourceIdentity') return textIn(message, 'sourceTypeName');
  const imported =
    first === 'importedResources' ? fieldIn(message, first, 'list')?.items[Number(index)] : undefined;
  return imported?.kind === 'message' ? textIn(imported.message, 'typeName') : usual;
}

const lastName = (field: FieldPath): string => field.findLast((step) => typeof step === 'string') ?? '';

function needOf(method: Method, name: string | undefined, field: string): SchemaNeed | undefined {
  const { about } = factsOf(method);
  if (field === 'providerMeta') return { table: 'whole', name: field };
  if (about === 'provider') return { table: 'whole', name: about };
  if (about === undefined || name === undefined || PLAIN_TYPES.has(field)) return undefined;
  if (/identity$/i.test(field)) return { table: 'identity', name };
  return { table: field === 'resourceObject' ? 'resource' : about, name };
}

const blockSlot = (schema: Schema | undefined): Slot | undefined =>
  schema && { type: impliedType(schema.block), block: schema.block };

function lookUp({ table, name }: SchemaNeed, field: FieldPath, schema: CallSchema): Slot | undefined {
  if (table === 'whole') return blockSlot(name === 'provider' ? schema.provider : schema.providerMeta);
  if (table === 'identity') {
    const identity = schema.identities.get(name);
    return identity && { type: identityType(identity) };
  }
  if (table !== 'function') return blockSlot(schema.types[table].get(name));
  const signature = schema.functions.get(name);
  if (field[0] === 'result') return signature && { type: signature.returnType };
  const parameter = signature?.parameters[Number(field[1])] ?? signature?.variadicParameter;
  return parameter && { type: parameter.type };
}

/** Undefined if the schema does not describe it, or cannot be read there. */
export function slotOf(
  method: Method,
  typeName: string | undefined,
  field: FieldPath,
  schema: CallSchema | undefined,
): Slot | undefined {
  const plain = PLAIN_TYPES.get(lastName(field));
  if (plain) return { type: plain };
  const need = needOf(method, typeName, lastName(field));
  try {
    return need && schema && lookUp(need, field, schema);
  } catch {
    return undefined;
  }
}

/** The parts of the schema that decoding and masking this call use. The schema may lack some. */
export function schemaNeeds({ method, typeName, requests, responses }: DecodedCall): SchemaNeed[] {
  const needs = new Map<string, SchemaNeed>();
  for (const message of [...requests, ...responses]) {
    for (const [path, { kind }] of leavesOf(message)) {
      if (kind !== 'value' && kind !== 'undecoded' && kind !== 'stored') continue;
      const need = needOf(method, typeNameAt(message, path, typeName), lastName(path));
      if (need) needs.set(`${need.table} ${need.name}`, need);
    }
  }
  return [...needs.values()];
}
