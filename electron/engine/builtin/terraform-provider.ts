import { BUILTIN_PROVIDER } from '../../common/addresses/provider.ts';
import { blockSchema } from '../../common/schema/build.ts';
import type { ProviderSchema } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { attributeStep } from '../../common/values/path.ts';
import type { Base } from '../../workspace/reach.ts';
import type { AvailableProvider, EngineProvider } from '../providers.ts';
import { readRemoteState, remoteState, validateRemoteState } from './remote-state.ts';
import {
  applyData,
  decodeData,
  fromNullResource,
  importData,
  planData,
  terraformData,
} from './terraform-data.ts';

const none = new Map<string, never>();

export const builtinSchema: ProviderSchema = {
  provider: { version: 0, block: blockSchema({}) },
  capabilities: {
    planDestroy: false,
    schemaCallOptional: true,
    moveResourceState: true,
    generateResourceConfig: false,
  },
  types: {
    resource: new Map([['terraform_data', terraformData]]),
    data: new Map([['terraform_remote_state', remoteState]]),
    ephemeral: none,
    list: none,
    action: none,
    stateStore: none,
  },
  identities: none,
  functions: none,
};

const answer = <Fields>(fields: Fields): Promise<Fields & { diagnostics: [] }> =>
  Promise.resolve({ ...fields, diagnostics: [] });
const absent = (): never => fail('Unsupported call', 'The built-in provider has no such thing.');

/** `terraform.io/builtin/terraform`, which the CLIs carry inside them. */
export function builtinProvider(base: Base): AvailableProvider {
  const provider: EngineProvider = {
    schema: builtinSchema,
    validateProviderConfig: () => answer({}),
    configure: () => answer({}),
    validateResourceConfig: () => answer({}),
    upgradeResourceState: ({ state }) => answer({ value: decodeData(state) }),
    readResource: ({ current }) => answer({ result: current }),
    planResourceChange({ prior, proposed }) {
      const { planned, replace } = planData(prior.value, proposed);
      return answer({
        planned,
        requiresReplace: replace ? [[attributeStep('triggers_replace')]] : [],
        legacyTypeSystem: false,
      });
    },
    applyResourceChange: ({ planned }) => answer({ result: applyData(planned), legacyTypeSystem: false }),
    importResourceState: (request) =>
      answer({
        imported: [{ typeName: request.typeName, ...importData('id' in request ? request.id : absent()) }],
      }),
    moveResourceState: ({ sourceTypeName, sourceState }) =>
      answer({ result: fromNullResource(sourceTypeName, sourceState) }),
    validateDataSourceConfig({ config }) {
      validateRemoteState(config);
      return answer({});
    },
    readDataSource: async ({ config }) => answer({ value: await readRemoteState(base, config) }),
    upgradeResourceIdentity: absent,
    validateEphemeralResourceConfig: absent,
    openEphemeralResource: absent,
    renewEphemeralResource: absent,
    closeEphemeralResource: absent,
    callFunction: absent,
    stop: () => Promise.resolve(),
    close: () => Promise.resolve(),
  };
  const ready = (): Promise<EngineProvider> => Promise.resolve(provider);
  return { address: BUILTIN_PROVIDER, schema: builtinSchema, unconfigured: ready, start: ready };
}
