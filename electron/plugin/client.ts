import type { ProviderSchema } from '../common/schema/schema.ts';
import { errorDiagnostic, fail } from '../common/values/diagnostics.ts';
import { actionCalls } from './calls/actions.ts';
import { discoveryCalls } from './calls/discovery.ts';
import { ephemeralCalls } from './calls/ephemeral.ts';
import { functionCalls } from './calls/functions.ts';
import { lifecycleCalls } from './calls/lifecycle.ts';
import { stateStoreCalls } from './calls/state-stores.ts';
import { Connection } from './connection.ts';
import type { Handshake } from './process/handshake.ts';
import type { PluginProcess } from './process/plugin-process.ts';
import type { Provider, ProviderCalls } from './provider.ts';
import { indexSchema } from './schema-index.ts';
import { type Trace, traceCalls } from './trace.ts';
import { ifSupported } from './unsupported.ts';

async function loadSchema(
  connection: Connection,
  binary: string,
  known: ProviderSchema | undefined,
): Promise<ProviderSchema> {
  if (known?.capabilities.schemaCallOptional) return known;
  const schemas =
    (await ifSupported(connection.callForBytes('getProviderSchema', {}))) ??
    fail('Not a provider', `${binary} is a plugin without the provider service, perhaps a provisioner.`);
  if (known) return known;
  const identities =
    (await ifSupported(connection.callForBytes('getResourceIdentitySchemas', {}))) ?? new Uint8Array();
  return indexSchema({ protocol: connection.protocol, schemas, identities });
}

/** Connects to a process that has shaken hands, and learns its schema. */
export async function connectProvider(
  process: PluginProcess,
  handshake: Handshake,
  { schema: known, trace }: { readonly schema?: ProviderSchema; readonly trace?: Trace },
): Promise<Provider> {
  const connection = new Connection(process, handshake);
  const schema = await loadSchema(connection, process.path, known);
  let stopped = false;
  const untraced: ProviderCalls = {
    ...lifecycleCalls(connection, schema),
    ...ephemeralCalls(connection, schema),
    ...functionCalls(connection, schema),
    ...discoveryCalls(connection, schema),
    ...actionCalls(connection, schema),
    ...stateStoreCalls(connection, schema),
    async stopProvider(_, options) {
      stopped = true;
      const { Error: problem } = await connection.call('stopProvider', {}, options);
      return { diagnostics: problem ? [errorDiagnostic('The provider could not stop', problem)] : [] };
    },
  };
  const calls = trace ? traceCalls(untraced, trace) : untraced;
  return {
    ...calls,
    schema,
    protocol: connection.protocol,
    pid: process.pid,
    exited: process.exited,
    get alive() {
      return connection.open && !stopped;
    },
    async stop() {
      // If it cannot be stopped, the running calls say why when they end.
      await calls.stopProvider({}).catch(() => undefined);
    },
    close: () => connection.close(),
  };
}
