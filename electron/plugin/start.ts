import { resolve } from 'node:path';
import { fail } from '../common/values/diagnostics.ts';
import type { ConnectOptions } from './client.ts';
import { checkExecutable } from './process/executable.ts';
import { PluginProcess } from './process/plugin-process.ts';
import type { Provider } from './provider.ts';
import type { Secrets } from './secrets.ts';
import { cancellation, onAbort, settlesWithin } from './waiting.ts';

export interface StartOptions extends ConnectOptions {
  readonly path: string;
  /** Providers resolve relative paths here. */
  readonly cwd: string;
  /** The whole environment; ours by default. */
  readonly env?: NodeJS.ProcessEnv;
  /** Masked in the output and the diagnostics that come from the provider. */
  readonly secrets?: readonly string[];
  /** Those of other processes, which learn this one's too. */
  readonly knownSecrets?: Secrets;
  /** Told of the process as soon as it exists, and of a second one that takes its place. */
  readonly onProcess?: (process: PluginProcess) => void;
  /** Cancels the start only. */
  readonly signal?: AbortSignal;
  /** How long to wait for the handshake, and then as long again for the schema. */
  readonly handshakeTimeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 30_000;
/** A longer timer would fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

async function start(options: StartOptions, shortensTemporary: boolean): Promise<Provider> {
  const {
    cwd,
    env = process.env,
    secrets,
    knownSecrets,
    signal,
    tap,
    handshakeTimeoutMs = DEFAULT_TIMEOUT_MS,
  } = options;
  const path = resolve(options.path);
  const checkSignal = (): void => {
    if (signal?.aborted) throw cancellation(`Starting ${path}`, signal);
  };
  await checkExecutable(path);
  checkSignal();

  const plugin = new PluginProcess({
    path,
    cwd,
    env,
    secrets,
    knownSecrets,
    shortensTemporary,
    onOutput: tap && ((text) => tap.output(text)),
  });
  options.onProcess?.(plugin);
  const inTime = async <Result>(step: Promise<Result>, missing: string): Promise<Result> => {
    if (await settlesWithin(step, Math.min(handshakeTimeoutMs, MAX_TIMEOUT_MS))) return step;
    const detail = `${path} sent no ${missing} within ${handshakeTimeoutMs / 1000} s.${plugin.lastOutput}`;
    return fail('The provider does not respond', detail);
  };
  const stopListening = onAbort(signal, () => void plugin.kill());
  try {
    // gRPC and the bindings load while the provider boots.
    const [handshake, { connectProvider }] = await Promise.all([
      inTime(plugin.handshake(), 'plugin handshake'),
      import('./client.ts'),
    ]);
    const provider = await inTime(connectProvider(plugin, handshake, options), 'schema');
    checkSignal();
    return provider;
  } catch (error) {
    await plugin.kill();
    checkSignal();
    if (!plugin.mayNeedShortTemporary) throw error;
  } finally {
    stopListening();
  }
  return start(options, true);
}

/** Starts a provider and loads its schema. Rejects with `DiagnosticError`, leaving nothing running. */
export function startProvider(options: StartOptions): Promise<Provider> {
  return start(options, false);
}
