import type { Provider } from '../plugin/provider.ts';
import { requireSchema } from '../plugin/schema-lookup.ts';
import { succeeded } from './outcomes.ts';
import type { ActionCalls } from './provider-types.ts';
import { deferral, method, streamingMethod, typedConfig, validation } from './requests.ts';

export function actionCalls(provider: Provider): ActionCalls {
  return {
    validateActionConfig: method(({ actionType: typeName, config: plain }, options) =>
      validation(requireSchema(provider.schema, 'action', typeName).block, plain, (config) =>
        provider.validateActionConfig({ typeName, config }, options),
      ),
    ),

    planAction: method(async ({ actionType, config }, options) => {
      const answer = await provider.planAction(typedConfig(provider, 'action', actionType, config), options);
      return succeeded(answer, deferral(answer, options));
    }),

    invokeAction: streamingMethod(async function* ({ actionType, config }, options) {
      const request = typedConfig(provider, 'action', actionType, config);
      for await (const event of provider.invokeAction(request, options)) {
        if (event.kind === 'progress') yield { type: event.kind, message: event.message };
        else yield succeeded(event, { type: event.kind });
      }
    }),
  };
}
