import { fromBinary } from '@bufbuild/protobuf';
import type { Diagnostic } from '../../common/values/diagnostics.ts';
import * as wire from '../generated/tfplugin6_pb.ts';
import { Fields } from '../protobuf-fields.ts';
import type { SchemaBytes } from '../schema-layout.ts';
import { diagnosticsFrom } from './messages.ts';

const RESPONSES = {
  schemas: wire.GetProviderSchema_ResponseSchema,
  identities: wire.GetResourceIdentitySchemas_ResponseSchema,
};

/** What came with one of the two answers about schemas. Only warnings: a provider with an error there does not start. */
export function schemaDiagnostics(bytes: SchemaBytes, answer: keyof typeof RESPONSES): Diagnostic[] {
  const parts = new Fields(bytes[answer]).repeated(RESPONSES[answer].field.diagnostics.number);
  return diagnosticsFrom(parts.map((part) => fromBinary(wire.DiagnosticSchema, part)));
}
