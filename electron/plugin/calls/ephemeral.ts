import { type Timestamp, timestampDate } from '@bufbuild/protobuf/wkt';
import type { ProviderSchema } from '../../common/schema/schema.ts';
import type { Connection } from '../connection.ts';
import type { EphemeralCalls, Lease, LeaseRequest } from '../provider.ts';
import { requireSchema, requireType } from '../schema-lookup.ts';
import {
  answerFrom,
  capabilitiesTo,
  configTo,
  deferralFrom,
  diagnosticsFrom,
  privateFrom,
  valueFrom,
} from './messages.ts';

function leaseFrom(response: { private?: Uint8Array; renewAt?: Timestamp }): Omit<Lease, 'diagnostics'> {
  return {
    private: privateFrom(response.private),
    ...(response.renewAt && { renewAt: timestampDate(response.renewAt) }),
  };
}

export function ephemeralCalls(connection: Connection, schema: ProviderSchema): EphemeralCalls {
  const leaseTo = ({ typeName, private: bytes }: LeaseRequest): Partial<LeaseRequest> => {
    requireSchema(schema, 'ephemeral', typeName);
    return { typeName, private: bytes.length > 0 ? bytes : undefined };
  };

  return {
    async validateEphemeralResourceConfig(given, options) {
      return answerFrom(
        await connection.call(
          'validateEphemeralResourceConfig',
          configTo(schema, 'ephemeral', given),
          options,
        ),
      );
    },

    async openEphemeralResource(given, options) {
      const request = { ...configTo(schema, 'ephemeral', given), ...capabilitiesTo(options) };
      const response = await connection.call('openEphemeralResource', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      const value = valueFrom(response.result, requireType(schema, 'ephemeral', given.typeName), diagnostics);
      return { value, diagnostics, ...leaseFrom(response), ...deferralFrom(response) };
    },

    async renewEphemeralResource(given, options) {
      const response = await connection.call('renewEphemeralResource', leaseTo(given), options);
      return { ...answerFrom(response), ...leaseFrom(response) };
    },

    async closeEphemeralResource(given, options) {
      return answerFrom(await connection.call('closeEphemeralResource', leaseTo(given), options));
    },
  };
}
