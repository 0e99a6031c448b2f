import type { ProviderSchema } from '../../common/schema/schema.ts';
import { fail, hasErrors } from '../../common/values/diagnostics.ts';
import type { Connection } from '../connection.ts';
import type { RequestOf } from '../protocols.ts';
import type { StateStoreCalls, StoredState } from '../provider.ts';
import { requireSchema } from '../schema-lookup.ts';
import { answerFrom, configTo } from './messages.ts';

const DEFAULT_CHUNK_SIZE = 8 * 1024 * 1024;

function* chunksOf(
  meta: StoredState,
  bytes: Uint8Array,
  size: number,
): Generator<RequestOf<'writeStateBytes'>> {
  // An empty state still needs one chunk, to carry its name.
  for (let start = 0; start === 0 || start < bytes.length; start += size) {
    const chunk = bytes.subarray(start, start + size);
    yield {
      ...(start === 0 && { meta }),
      bytes: chunk,
      totalLength: BigInt(bytes.length),
      range: { start: BigInt(start), end: BigInt(Math.max(0, start + chunk.length - 1)) },
    };
  }
}

export function stateStoreCalls(connection: Connection, schema: ProviderSchema): StateStoreCalls {
  const chunkSizes = new Map<string, number>();
  const checked = <Request extends { readonly typeName: string }>(request: Request): Request => {
    requireSchema(schema, 'stateStore', request.typeName);
    return request;
  };

  return {
    async validateStateStoreConfig(given, options) {
      return answerFrom(
        await connection.call('validateStateStoreConfig', configTo(schema, 'stateStore', given), options),
      );
    },

    async configureStateStore(given, options) {
      const proposed = given.chunkSize ?? DEFAULT_CHUNK_SIZE;
      if (!Number.isSafeInteger(proposed) || proposed < 1) {
        fail('Invalid chunk size', `A chunk size must be a positive whole number, not ${proposed}.`);
      }
      const request = {
        ...configTo(schema, 'stateStore', given),
        capabilities: { chunkSize: BigInt(proposed) },
      };
      const response = await connection.call('configureStateStore', request, options);
      const settled = Number(response.capabilities?.chunkSize ?? 0);
      const chunkSize = settled > 0 ? settled : proposed;
      chunkSizes.set(given.typeName, chunkSize);
      return { chunkSize, ...answerFrom(response) };
    },

    async getStates(given, options) {
      const response = await connection.call('getStates', checked(given), options);
      return { stateIds: response.stateIds, ...answerFrom(response) };
    },

    async *readStateBytes(given, options) {
      let received = 0;
      let expected = 0;
      for await (const chunk of connection.stream('readStateBytes', checked(given), options)) {
        const { diagnostics } = answerFrom(chunk);
        received += chunk.bytes.length;
        expected = Math.max(expected, Number(chunk.totalLength));
        const range = chunk.range && { start: Number(chunk.range.start), end: Number(chunk.range.end) };
        yield { bytes: chunk.bytes, totalLength: expected, range, diagnostics };
        if (hasErrors(diagnostics)) return;
      }
      if (received !== expected) {
        fail(
          'Incomplete state',
          `The provider sent ${received} bytes of ${given.stateId}, having announced ${expected}.`,
        );
      }
    },

    async writeStateBytes({ bytes, ...state }, options) {
      const chunks = chunksOf(checked(state), bytes, chunkSizes.get(state.typeName) ?? DEFAULT_CHUNK_SIZE);
      return answerFrom(await connection.upload('writeStateBytes', chunks, options));
    },

    async lockState(given, options) {
      const response = await connection.call('lockState', checked(given), options);
      return { lockId: response.lockId, ...answerFrom(response) };
    },

    unlockState: async (given, options) =>
      answerFrom(await connection.call('unlockState', checked(given), options)),
    deleteState: async (given, options) =>
      answerFrom(await connection.call('deleteState', checked(given), options)),
  };
}
