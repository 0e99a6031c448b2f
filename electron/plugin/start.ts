import { resolve } from 'node:path';
import type { Endpoint } from '../common/attach/reattach.ts';
import { fail } from '../common/values/diagnostics.ts';
import type { ConnectOptions } from './client.ts';
import type { Handshake } from './process/handshake.ts';
import type { Peer } from './process/peer.ts';
import { checkExecutable } from './process/executable.ts';
import { PluginProcess } from './process/plugin-process.ts';
import type { Provider } from './provider.ts';
import { Secrets, secretsIn } from './secrets.ts';
import { cancellation, onAbort, settlesWithin } from './waiting.ts';

export interface StartOptions extends ConnectOptions {
  readonly path: string;
  /** Connects to this running process in place of starting `path`. It is never ended, and never hurried. */
  readonly attached?: Endpoint;
  /** Providers resolve relative paths here. */
  readonly cwd: string;
  /** The whole environment; ours by default. */
  readonly env?: NodeJS.ProcessEnv;
  /** Masked in the output and the diagnostics that come from the provider. */
  readonly secrets?: readonly string[];
  /** Those of other processes, which learn this one's too. */
  readonly knownSecrets?: Secrets;
  /** Told of the process as soon as it exists, and of a second one that takes its place. */
  readonly onProcess?: (process: Peer) => void;
  /** Cancels the start only. */
  readonly signal?: AbortSignal;
  /** How long to wait for the handshake, and then as long again for the schema. */
  readonly handshakeTimeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 30_000;
/** A longer timer would fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export interface StartedPeer {
  readonly peer: Peer;
  readonly handshake: Handshake;
}

type Connect<Result> = (started: StartedPeer) => Promise<Result>;

function checkSignal({ path, signal }: StartOptions): void {
  if (signal?.aborted) throw cancellation(`Starting ${path}`, signal);
}

/** Lets go of the peer unless the work succeeds. */
async function holding<Result>(
  peer: Peer,
  options: StartOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  options.onProcess?.(peer);
  const stopListening = onAbort(options.signal, () => void peer.kill());
  try {
    const result = await work();
    checkSignal(options);
    return result;
  } catch (error) {
    await peer.kill();
    checkSignal(options);
    throw error;
  } finally {
    stopListening();
  }
}

async function attach<Result>(
  options: StartOptions,
  endpoint: Endpoint,
  connect: Connect<Result>,
): Promise<Result> {
  const { AttachedPeer } = await import('./attach/attached-peer.ts');
  checkSignal(options);
  const { knownSecrets = new Secrets(), tap } = options;
  const peer = new AttachedPeer(endpoint, knownSecrets, (text) => tap?.output(text));
  for (const secret of [...(options.secrets ?? []), ...secretsIn(options.env ?? process.env)])
    knownSecrets.add(secret);
  return holding(peer, options, async () => {
    await peer.connected();
    return connect({ peer, handshake: endpoint });
  });
}

async function start<Result>(
  given: StartOptions,
  connect: Connect<Result>,
  shortensTemporary = false,
): Promise<Result> {
  if (given.attached) return attach(given, given.attached, connect);
  const options = { ...given, path: resolve(given.path) };
  const { path, env = process.env, tap, handshakeTimeoutMs = DEFAULT_TIMEOUT_MS } = options;
  await checkExecutable(path);
  checkSignal(options);

  const onOutput = tap && ((text: string): void => tap.output(text));
  const peer = new PluginProcess({ ...options, env, shortensTemporary, onOutput });
  const inTime = async <Step>(step: Promise<Step>, missing: string): Promise<Step> => {
    if (await settlesWithin(step, Math.min(handshakeTimeoutMs, MAX_TIMEOUT_MS))) return step;
    const detail = `${path} sent no ${missing} within ${handshakeTimeoutMs / 1000} s.${peer.lastOutput}`;
    return fail('The provider does not respond', detail);
  };
  try {
    return await holding(peer, options, async () => {
      // The bindings load while the provider boots.
      const [handshake] = await Promise.all([
        inTime(peer.handshake(), 'plugin handshake'),
        import('./client.ts'),
      ]);
      return inTime(connect({ peer, handshake }), 'schema');
    });
  } catch (error) {
    if (!peer.mayNeedShortTemporary) throw error;
  }
  return start(options, connect, true);
}

/** Starts a provider and loads its schema. Rejects with `DiagnosticError`, leaving nothing running. */
export function startProvider(options: StartOptions): Promise<Provider> {
  return start(options, async ({ peer, handshake }): Promise<Provider> => {
    if (options.attached)
      return (await import('./attach/attach.ts')).connectAttached(peer, options.attached, options);
    return (await import('./client.ts')).connectProvider(peer, handshake, options);
  });
}

/** As `startProvider`, but makes no call: for one who speaks to the process in another way. */
export const startPeer = (options: StartOptions): Promise<StartedPeer> =>
  start(options, async (started) => started);
