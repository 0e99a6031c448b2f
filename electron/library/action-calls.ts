import type { Provider } from '../plugin/provider.ts';
import { reportingEach, succeeded } from './outcomes.ts';
import type { ActionCalls } from './provider-types.ts';
import { method, typedConfig, undeferred, validator } from './requests.ts';

export function actionCalls(provider: Provider): ActionCalls {
  const validate = validator(provider, 'action', provider.validateActionConfig);
  return {
    validateActionConfig: ({ actionType, config }, options) =>
      validate({ typeName: actionType, config }, options),

    planAction: method(async ({ actionType, config }, options) =>
      succeeded(
        undeferred(await provider.planAction(typedConfig(provider, 'action', actionType, config), options)),
        {},
      ),
    ),

    invokeAction: ({ actionType, config }, options) =>
      reportingEach(options, async function* () {
        for await (const event of provider.invokeAction(
          typedConfig(provider, 'action', actionType, config),
          options,
        )) {
          if (event.kind === 'progress') yield { type: event.kind, message: event.message };
          else yield succeeded(event, { type: event.kind });
        }
      }),
  };
}
