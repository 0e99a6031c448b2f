import type { Provider } from '../plugin/provider.ts';
import { requireFields } from './arguments.ts';
import { succeeded } from './outcomes.ts';
import type { StateStoreCalls } from './provider-types.ts';
import { method, streamingMethod, typedConfig, validator } from './requests.ts';

export function stateStoreCalls(provider: Provider): StateStoreCalls {
  return {
    validateStateStoreConfig: validator(provider, 'stateStore', provider.validateStateStoreConfig),

    configureStateStore: method(async ({ typeName, config, chunkSize }, options) => {
      const answer = await provider.configureStateStore(
        { ...typedConfig(provider, 'stateStore', typeName, config), chunkSize },
        options,
      );
      return succeeded(answer, { chunkSize: answer.chunkSize });
    }),

    getStates: method(async (request, options) => {
      const answer = await provider.getStates(request, options);
      return succeeded(answer, { stateIds: [...answer.stateIds] });
    }),

    readStateBytes: streamingMethod(async function* (request, options) {
      requireFields(request, 'stateId');
      for await (const { bytes, totalLength, range, ...chunk } of provider.readStateBytes(request, options)) {
        yield succeeded(chunk, { bytes, totalLength, range });
      }
    }),

    lockState: method(async (request, options) => {
      requireFields(request, 'stateId', 'operation');
      const answer = await provider.lockState(request, options);
      return succeeded(answer, { lockId: answer.lockId });
    }),

    writeStateBytes: method(async (request, options) => {
      requireFields(request, 'stateId', 'bytes');
      return succeeded(await provider.writeStateBytes(request, options), {});
    }),

    unlockState: method(async (request, options) => {
      requireFields(request, 'stateId', 'lockId');
      return succeeded(await provider.unlockState(request, options), {});
    }),

    deleteState: method(async (request, options) => {
      requireFields(request, 'stateId');
      return succeeded(await provider.deleteState(request, options), {});
    }),
  };
}
