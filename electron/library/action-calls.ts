import type { Provider } from '../plugin/provider.ts';
import { reportingEach, succeeded } from './outcomes.ts';
import type { ActionCalls } from './provider-types.ts';
import { deferral, innerOptions, method, typedConfig, validator } from './requests.ts';

export function actionCalls(provider: Provider): ActionCalls {
  const validate = validator(provider, 'action', provider.validateActionConfig);
  return {
    validateActionConfig: ({ actionType, config }, options) =>
      validate({ typeName: actionType, config }, options),

    planAction: method(async ({ actionType, config }, options) => {
      const answer = await provider.planAction(typedConfig(provider, 'action', actionType, config), options);
      return succeeded(answer, deferral(answer, options));
    }),

    invokeAction: (request, options) =>
      reportingEach(options, async function* () {
        for await (const event of provider.invokeAction(
          typedConfig(provider, 'action', request.actionType, request.config),
          innerOptions(request, options),
        )) {
          if (event.kind === 'progress') yield { type: event.kind, message: event.message };
          else yield succeeded(event, { type: event.kind });
        }
      }),
  };
}
