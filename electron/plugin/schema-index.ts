import { type DescField, fromBinary } from '@bufbuild/protobuf';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import type { ProviderSchema, Schema, SchemaTable } from '../common/schema/schema.ts';
import { DiagnosticError, fail, hasErrors, messageOf } from '../common/values/diagnostics.ts';
import { compareText } from '../common/values/text.ts';
import { diagnosticsFrom } from './calls/messages.ts';
import * as wire from './generated/tfplugin6_pb.ts';
import { textOf } from './msgpack-wire.ts';
import { type Protocol, schemaMessages } from './protocols.ts';
import { capabilitiesFrom, functionFrom, identitySchemaFrom, schemaFrom } from './schema-decode.ts';

/** A provider's two answers about its schemas, as they came. */
export interface SchemaBytes {
  readonly protocol: Protocol;
  readonly schemas: Uint8Array;
  /** Empty if the provider is older than identities. */
  readonly identities: Uint8Array;
}

export interface IndexedSchema extends ProviderSchema {
  readonly bytes: SchemaBytes;
}

const NO_BYTES = new Uint8Array();
const MAP_ENTRY = { key: { number: 1 }, value: { number: 2 } };

/** The nested messages of a message by their field, found without decoding them. */
function split(message: Uint8Array): (field: Pick<DescField, 'number'>) => Uint8Array[] {
  const fields = new Map<number, Uint8Array[]>();
  for (const reader = new BinaryReader(message); reader.pos < reader.len;) {
    const [number, wireType] = reader.tag();
    if (!fields.has(number)) fields.set(number, []);
    if (wireType === WireType.LengthDelimited) fields.get(number)?.push(reader.bytes());
    else reader.skip(wireType, number);
  }
  return ({ number }) => fields.get(number) ?? [];
}

function decoding<Result>(what: string, decode: () => Result): Result {
  try {
    return decode();
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    return fail('Invalid provider schema', `The schema of ${what} cannot be read: ${messageOf(error)}.`);
  }
}

function lazyTable<Entry>(
  mapEntries: readonly Uint8Array[],
  decode: (bytes: Uint8Array) => Entry,
): SchemaTable<Entry> {
  const encoded = new Map(
    mapEntries
      .map(split)
      .map((entry) => [textOf(entry(MAP_ENTRY.key)[0] ?? NO_BYTES), entry(MAP_ENTRY.value)[0] ?? NO_BYTES]),
  );
  const decoded = new Map<string, Entry>();
  let names: readonly string[] | undefined;
  return {
    size: encoded.size,
    keys: () => (names ??= [...encoded.keys()].sort(compareText)).values(),
    has: (name) => encoded.has(name),
    get(name) {
      const bytes = encoded.get(name);
      if (bytes && !decoded.has(name))
        decoded.set(
          name,
          decoding(name, () => decode(bytes)),
        );
      return decoded.get(name);
    },
  };
}

function buildIndex(bytes: SchemaBytes): IndexedSchema {
  const fields = wire.GetProviderSchema_ResponseSchema.field;
  const identityFields = wire.GetResourceIdentitySchemas_ResponseSchema.field;
  const parts = split(bytes.schemas);
  const identityParts = split(bytes.identities);
  const reported = [...parts(fields.diagnostics), ...identityParts(identityFields.diagnostics)];
  const diagnostics = diagnosticsFrom(reported.map((part) => fromBinary(wire.DiagnosticSchema, part)));
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);

  const { SchemaSchema, ActionSchemaSchema } = schemaMessages(bytes.protocol);
  const readSchema = (part: Uint8Array): Schema => schemaFrom(fromBinary(SchemaSchema, part));
  const table = (field: DescField): SchemaTable<Schema> => lazyTable(parts(field), readSchema);
  const meta = fromBinary(SchemaSchema, parts(fields.providerMeta)[0] ?? NO_BYTES);
  return {
    bytes,
    provider: readSchema(parts(fields.provider)[0] ?? NO_BYTES),
    ...(meta.block && { providerMeta: schemaFrom(meta) }),
    capabilities: capabilitiesFrom(
      fromBinary(wire.ServerCapabilitiesSchema, parts(fields.serverCapabilities)[0] ?? NO_BYTES),
    ),
    types: {
      resource: table(fields.resourceSchemas),
      data: table(fields.dataSourceSchemas),
      ephemeral: table(fields.ephemeralResourceSchemas),
      list: table(fields.listResourceSchemas),
      stateStore: table(fields.stateStoreSchemas),
      action: lazyTable(parts(fields.actionSchemas), (part) =>
        schemaFrom(fromBinary(ActionSchemaSchema, part).schema),
      ),
    },
    identities: lazyTable(identityParts(identityFields.identitySchemas), (part) =>
      identitySchemaFrom(fromBinary(wire.ResourceIdentitySchemaSchema, part)),
    ),
    functions: lazyTable(parts(fields.functions), (part) =>
      functionFrom(fromBinary(wire.FunctionSchema, part)),
    ),
  };
}

/** Finds the names, and decodes each type only when it is asked for. Throws `DiagnosticError`, as may the tables. */
export const indexSchema = (bytes: SchemaBytes): IndexedSchema =>
  decoding('the provider', () => buildIndex(bytes));

/** What `indexSchema` made the schema from, if it did. */
export const schemaBytes = (schema: ProviderSchema | IndexedSchema): SchemaBytes | undefined =>
  'bytes' in schema ? schema.bytes : undefined;
