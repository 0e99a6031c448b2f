import { errorDiagnostic, fail } from '../common/values/diagnostics.ts';
import { actionCalls } from './calls/actions.ts';
import { discoveryCalls } from './calls/discovery.ts';
import { ephemeralCalls } from './calls/ephemeral.ts';
import { functionCalls } from './calls/functions.ts';
import { lifecycleCalls } from './calls/lifecycle.ts';
import { stateStoreCalls } from './calls/state-stores.ts';
import { Connection } from './connection.ts';
import { maskedCalls } from './masked-calls.ts';
import type { Permit } from './permit.ts';
import type { Handshake } from './process/handshake.ts';
import type { Peer } from './process/peer.ts';
import type { Provider, ProviderCalls } from './provider.ts';
import { type IndexedSchema, indexSchemaInSlices } from './schema-index.ts';
import type { Tap, Wire } from './tap.ts';
import { ifSupported } from './unsupported.ts';

export interface ConnectOptions {
  /** From another process of the same binary. The provider is not asked for its own unless it insists. */
  readonly schema?: IndexedSchema;
  /** Gets the schema that the provider sent, and gives the one to use: that, or an equal one. */
  readonly adoptSchema?: (sent: IndexedSchema) => Promise<IndexedSchema>;
  /** Gets every call as bytes. Nothing is masked there. */
  readonly tap?: Tap;
  readonly permit?: Permit;
}

async function loadSchema(
  connection: Connection,
  binary: string,
  { schema: known, adoptSchema }: ConnectOptions,
): Promise<IndexedSchema> {
  if (known?.capabilities.schemaCallOptional) return known;
  const schemas =
    (await ifSupported(connection.downloadSchema())) ??
    fail('Not a provider', `${binary} is a plugin without the provider service, perhaps a provisioner.`);
  if (known && !adoptSchema) return known;
  const answer = (await ifSupported(connection.callForBytes('getResourceIdentitySchemas', {}))) ?? [];
  const identities = new Uint8Array(new SharedArrayBuffer(answer.length));
  identities.set(answer);
  const sent = await indexSchemaInSlices({ protocol: connection.protocol, schemas, identities });
  return adoptSchema ? adoptSchema(sent) : sent;
}

/** Connects to a process that has shaken hands, and learns its schema. */
export async function connectProvider(
  process: Peer,
  handshake: Handshake,
  options: ConnectOptions,
): Promise<Provider & { readonly wire: Wire }> {
  const connection = new Connection(process, handshake, options.tap, options.permit);
  const schema = await loadSchema(connection, process.path, options);
  connection.schema = schema;
  options.tap?.connected({ schema, wire: connection, pid: process.pid });
  let stopped = false;
  const unmasked: ProviderCalls = {
    ...lifecycleCalls(connection, schema),
    ...ephemeralCalls(connection, schema),
    ...functionCalls(connection, schema),
    ...discoveryCalls(connection, schema),
    ...actionCalls(connection, schema),
    ...stateStoreCalls(connection, schema),
    async stopProvider(_, callOptions) {
      stopped = true;
      const { Error: problem } = await connection.call('stopProvider', {}, callOptions);
      return { diagnostics: problem ? [errorDiagnostic('The provider could not stop', problem)] : [] };
    },
  };
  const calls = maskedCalls(unmasked, process.secrets);
  return {
    ...calls,
    schema,
    wire: connection,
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
