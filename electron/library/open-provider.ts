import { fail } from '../common/values/diagnostics.ts';
import type { Provider as InnerProvider } from '../plugin/provider.ts';
import { startProvider } from '../plugin/start.ts';
import { actionCalls } from './action-calls.ts';
import { configFromPlain } from './config.ts';
import { plainDiagnostics, reporting, reportingWith, succeeded } from './outcomes.ts';
import {
  lazyRecord,
  plainCapabilities,
  plainFunction,
  plainIdentitySchema,
  plainProviderSchema,
} from './plain-schema.ts';
import type { WithDiagnostics, ConfigureRequest, OpenProviderOptions, Provider } from './provider-types.ts';
import { readingCalls } from './reading-calls.ts';
import { innerOptions, validation } from './requests.ts';
import { resourceCalls } from './resource-calls.ts';
import { START_OPTIONS, startOptions } from './start-options.ts';
import { stateStoreCalls } from './state-store-calls.ts';
import type { ProviderTypes, TypedProvider } from './typed-provider.ts';

/** Settings passed without `config` around them would be ignored, and the provider would use another account. */
function settingsIn(request: ConfigureRequest): unknown {
  const { config, ...others } = { ...request };
  const stray = Object.keys(others).find(
    (name) => name !== 'terraformVersion' && name !== 'clientCapabilities',
  );
  if (stray !== undefined)
    fail('Invalid argument', `request.${stray}: there is no such field, and settings go in { config }.`);
  return config;
}

function withPlainValues(provider: InnerProvider): Provider {
  const { schema } = provider;
  const settings = schema.provider.block;
  const warningsOf = async (answer: 'schemas' | 'identities'): Promise<WithDiagnostics> => {
    // Imported at the top, the bindings would load before the provider starts instead of while it does.
    const { schemaDiagnostics } = await import('../plugin/calls/schema-diagnostics.ts');
    return { diagnostics: plainDiagnostics(schemaDiagnostics(schema.bytes, answer)) };
  };
  return {
    protocol: provider.protocol,
    pid: provider.pid,
    ...resourceCalls(provider),
    ...readingCalls(provider),
    ...actionCalls(provider),
    ...stateStoreCalls(provider),

    getProviderSchema: (options) =>
      reporting(options, async () => ({ ...plainProviderSchema(schema), ...(await warningsOf('schemas')) })),

    getResourceIdentitySchemas: (options) =>
      reporting(options, async () => ({
        identitySchemas: lazyRecord(schema.identities, plainIdentitySchema),
        ...(await warningsOf('identities')),
      })),

    getFunctions: (options) =>
      reporting(options, async () => {
        const answer = await provider.getFunctions({}, options);
        return succeeded(answer, { functions: { ...lazyRecord(answer.functions, plainFunction) } });
      }),

    getMetadata: (options) =>
      reporting(options, async () => {
        const { types, ...answer } = await provider.getMetadata({}, options);
        return succeeded(answer, {
          serverCapabilities: plainCapabilities(answer.capabilities),
          resources: [...types.resource],
          dataSources: [...types.data],
          ephemeralResources: [...types.ephemeral],
          listResources: [...types.list],
          actions: [...types.action],
          stateStores: [...types.stateStore],
          functions: [...answer.functions],
        });
      }),

    validateProviderConfig: (request = {}, options) =>
      reporting(options, () =>
        validation(settings, settingsIn(request), (config) =>
          provider.validateProviderConfig({ config }, options),
        ),
      ),

    configureProvider: (request = {}, options) =>
      reporting(options, async () => {
        const config = configFromPlain(settingsIn(request), settings);
        const inner = innerOptions(request, options);
        return succeeded(
          await provider.configure({ config, terraformVersion: request.terraformVersion }, inner),
          {},
        );
      }),

    stopProvider: (options) =>
      reporting(options, async () => succeeded(await provider.stopProvider({}, options), {})),
    close: () => provider.close(),
  };
}

/** Starts the provider binary at `path`. Call `close` when done. */
export function openProvider(path: string, options?: OpenProviderOptions): Promise<Provider>;
/** With the declarations that `pwb schema --format typescript` writes, requests and responses have the provider's own types. */
export function openProvider<Types extends ProviderTypes>(
  path: string,
  options?: OpenProviderOptions,
): Promise<TypedProvider<Types>>;
export function openProvider(path: string, options: OpenProviderOptions = {}): Promise<unknown> {
  return reportingWith(START_OPTIONS, options, async () =>
    withPlainValues(await startProvider(startOptions(path, options))),
  );
}
