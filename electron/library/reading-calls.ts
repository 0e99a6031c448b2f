import { fail } from '../common/values/diagnostics.ts';
import { indexStep } from '../common/values/path.ts';
import { dynamicType } from '../common/values/type.ts';
import type { ListRequest as InnerListRequest, Provider, TypedConfig } from '../plugin/provider.ts';
import { requireFunction } from '../plugin/schema-lookup.ts';
import { valueFromPlain } from './from-plain.ts';
import { succeeded } from './outcomes.ts';
import type { ListRequest, ReadingCalls } from './provider-types.ts';
import {
  deferral,
  metaFromPlain,
  method,
  NO_BYTES,
  streamingMethod,
  typedConfig,
  validator,
} from './requests.ts';
import { toAttributes, toPlain } from './to-plain.ts';

const DEFAULT_LIST_LIMIT = 100;

function listRequest(config: TypedConfig, given: ListRequest): InnerListRequest {
  return {
    ...config,
    includeResource: given.includeResourceObject ?? false,
    limit: given.limit ?? DEFAULT_LIST_LIMIT,
  };
}

/** The calls that change nothing: data sources, ephemeral resources, listings and functions. */
export function readingCalls(provider: Provider): ReadingCalls {
  return {
    validateDataResourceConfig: validator(provider, 'data', (request, options) =>
      provider.validateDataSourceConfig(request, options),
    ),

    readDataSource: method(async ({ typeName, config, providerMeta }, options) => {
      const request = {
        ...typedConfig(provider, 'data', typeName, config),
        providerMeta: metaFromPlain(provider, providerMeta),
      };
      const answer = await provider.readDataSource(request, options);
      return succeeded(answer, { state: toAttributes(answer.value), ...deferral(answer, options) });
    }),

    validateEphemeralResourceConfig: validator(
      provider,
      'ephemeral',
      provider.validateEphemeralResourceConfig,
    ),

    openEphemeralResource: method(async ({ typeName, config }, options) => {
      const answer = await provider.openEphemeralResource(
        typedConfig(provider, 'ephemeral', typeName, config),
        options,
      );
      return succeeded(answer, {
        result: toAttributes(answer.value),
        private: answer.private,
        renewAt: answer.renewAt,
        ...deferral(answer, options),
      });
    }),

    renewEphemeralResource: method(async ({ typeName, private: bytes }, options) => {
      const answer = await provider.renewEphemeralResource({ typeName, private: bytes ?? NO_BYTES }, options);
      return succeeded(answer, { private: answer.private, renewAt: answer.renewAt });
    }),

    closeEphemeralResource: method(async ({ typeName, private: bytes }, options) =>
      succeeded(await provider.closeEphemeralResource({ typeName, private: bytes ?? NO_BYTES }, options), {}),
    ),

    validateListResourceConfig: validator<ListRequest>(provider, 'list', (config, options, given) =>
      provider.validateListResourceConfig(listRequest(config, given), options),
    ),

    listResource: streamingMethod(async function* (given, options) {
      const request = listRequest(typedConfig(provider, 'list', given.typeName, given.config), given);
      for await (const { displayName, identity, value, ...event } of provider.listResource(
        request,
        options,
      )) {
        yield succeeded(event, {
          displayName,
          identity: toAttributes(identity),
          resourceObject: toAttributes(value),
        });
      }
    }),

    callFunction: method(async ({ name, arguments: given }, options) => {
      const { parameters, variadicParameter } = await requireFunction(
        provider,
        provider.schema,
        name,
        options,
      );
      const args = (given ?? []).map((plain, index) =>
        valueFromPlain(
          `arguments[${index}]`,
          plain,
          (parameters[index] ?? variadicParameter)?.type ?? dynamicType,
        ),
      );
      const { value, error } = await provider.callFunction({ name, args }, options);
      if (error)
        fail(
          `The function ${name} failed`,
          error.text,
          error.argument === undefined ? {} : { path: [indexStep(error.argument)] },
        );
      return { result: toPlain(value), diagnostics: [] };
    }),
  };
}
