import type { ProviderSchema } from '../../common/schema/schema.ts';
import { errorDiagnostic } from '../../common/values/diagnostics.ts';
import type { Connection } from '../connection.ts';
import type { ActionCalls, TypedConfig } from '../provider.ts';
import { answerFrom, capabilitiesTo, configTo, deferralFrom } from './messages.ts';

export function actionCalls(connection: Connection, schema: ProviderSchema): ActionCalls {
  const actionTo = (given: TypedConfig): { actionType: string; config: { msgpack: Uint8Array } } => ({
    actionType: given.typeName,
    config: configTo(schema, 'action', given).config,
  });

  return {
    async validateActionConfig(given, options) {
      return answerFrom(await connection.call('validateActionConfig', actionTo(given), options));
    },

    async planAction(given, options) {
      const response = await connection.call(
        'planAction',
        { ...actionTo(given), ...capabilitiesTo(options) },
        options,
      );
      return { ...answerFrom(response), ...deferralFrom(response) };
    },

    async *invokeAction(given, options) {
      for await (const { type } of connection.stream(
        'invokeAction',
        { ...actionTo(given), ...capabilitiesTo(options) },
        options,
      )) {
        if (type.case === 'progress') yield { kind: 'progress', message: type.value.message };
        if (type.case === 'completed') return yield { kind: 'completed', ...answerFrom(type.value) };
      }
      const detail = `The provider ended ${given.typeName} without saying whether it had worked.`;
      yield { kind: 'completed', diagnostics: [errorDiagnostic('The action did not complete', detail)] };
    },
  };
}
