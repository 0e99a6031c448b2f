// Makes one connection to an attached process behave as a process of its own would.
import { PassThrough } from 'node:stream';
import { fromBinary } from '@bufbuild/protobuf';
import type { Endpoint } from '../../common/attach/reattach.ts';
import type { WireCall } from '../../common/calls/call.ts';
import {
  type Diagnostic,
  errorDiagnostic,
  hasErrors,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { diagnosticsFrom } from '../calls/messages.ts';
import { methodOf, type ResponseOf } from '../protocols.ts';
import type { CallOptions, Provider, ProviderCalls } from '../provider.ts';
import type { Wire } from '../tap.ts';
import { type Reach, SharedProcess, type Tenant } from './shared-process.ts';

type AnyCall = (request: object, options?: CallOptions) => unknown;

const INDEPENDENT =
  /^(?:validate|get(?:Metadata|Functions|ProviderSchema|ResourceIdentitySchemas)|callFunction)/;
const STREAMS = new Set(['listResource', 'invokeAction', 'readStateBytes']);

/** By a call's name in `Provider` or in the protocol. Undefined if it does not depend on the settings. */
function reachOf(name: string): Reach | undefined {
  if (INDEPENDENT.test(name)) return undefined;
  if (/^(?:upgrade|move|plan|generate)/.test(name)) return 'local';
  return /^(?:close|unlock)/.test(name) ? 'cleanup' : 'remote';
}

const SHARED = warningDiagnostic(
  'One attached process serves several provider configurations',
  'They take turns, and it is configured again before each turn. A provider that keeps clients from its first configuration would send calls to the wrong account.',
);

/** By socket. Every workspace and rehearsal of this program reaches the same process there. */
const processes = new Map<string, SharedProcess>();

function errorsOfConfiguring({ protocol, responses: [response], failure }: WireCall): Diagnostic[] {
  if (!response) return [errorDiagnostic('The provider did not answer', failure?.message)];
  const answer = fromBinary(methodOf(protocol, 'configureProvider').output, response);
  return diagnosticsFrom((answer as ResponseOf<'configureProvider'>).diagnostics);
}

export class Tenancy {
  readonly #process: SharedProcess;
  readonly #tenant: Tenant;

  constructor({ address }: Endpoint, ended: Promise<void>, sendStop: Tenant['sendStop']) {
    const process = processes.get(address) ?? new SharedProcess();
    const tenant = { stops: 0, sendStop };
    processes.set(address, process);
    process.tenants.add(tenant);
    [this.#process, this.#tenant] = [process, tenant];
    void ended.then(() => {
      process.tenants.delete(tenant);
      return process.tenants.size === 0 && processes.delete(address);
    });
  }

  wire(inner: Wire): Wire {
    return {
      protocol: inner.protocol,
      secrets: inner.secrets,
      get open() {
        return inner.open;
      },
      exchange: (method, requests, options = {}) => {
        const { address, signal } = options;
        const send = (): Promise<WireCall> => inner.exchange(method, requests, options);
        const sendToEnd = (): Promise<WireCall> => inner.exchange(method, requests, { address });
        if (method === 'configureProvider')
          return this.#configure(requests, sendToEnd, errorsOfConfiguring, signal);
        if (method !== 'stopProvider') return this.#admitted(method, send, signal);
        this.#process.stop(this.#tenant);
        return this.#process.alone(this.#tenant, signal, sendToEnd);
      },
    };
  }

  provider(inner: Provider & { readonly wire: Wire }): Provider & { readonly wire: Wire } {
    const tenant = this.#tenant;
    const calls = Object.entries(inner).flatMap(([name, call]: [string, unknown]) =>
      typeof call === 'function' ? [[name, this.#call(name, call as AnyCall)] as const] : [],
    );
    const stop = async (): Promise<void> => this.#process.stop(tenant);
    return {
      ...inner,
      ...(Object.fromEntries(calls) as Partial<ProviderCalls>),
      wire: this.wire(inner.wire),
      configure: async (request, { signal, ...options } = {}) => {
        const send = (): ReturnType<Provider['configure']> => inner.configure(request, options);
        const { diagnostics } = await this.#configure(
          request.config,
          send,
          (answer) => answer.diagnostics,
          signal,
        );
        const isShared = !hasErrors(diagnostics) && this.#process.hasRivals(tenant);
        return { diagnostics: isShared ? [...diagnostics, SHARED] : diagnostics };
      },
      stop,
      stopProvider: () => stop().then(() => ({ diagnostics: [] })),
      close: () => inner.close(),
      get alive() {
        return inner.alive && tenant.stops === 0;
      },
    };
  }

  /** `send` is never abandoned: the provider would go on with it, and could overwrite later settings. */
  async #configure<Result>(
    content: unknown,
    send: () => Promise<Result>,
    diagnosticsOf: (result: Result) => readonly Diagnostic[],
    signal: AbortSignal | undefined,
  ): Promise<Result> {
    const errorsOf = (result: Result): Diagnostic[] =>
      diagnosticsOf(result).filter(({ severity }) => severity === 'error');
    const settings = { content, send: () => send().then(errorsOf) };
    return this.#process.alone(this.#tenant, signal, send, (result) =>
      errorsOf(result).length === 0 ? settings : undefined,
    );
  }

  #call(name: string, call: AnyCall): AnyCall {
    if (STREAMS.has(name)) return (request, options) => this.#stream(name, call, request, options);
    return (request, options) => this.#admitted(name, async () => call(request, options), options?.signal);
  }

  async #admitted<Result>(name: string, send: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const reach = reachOf(name);
    const release = reach && (await this.#process.admit(this.#tenant, reach, signal));
    return send().finally(release);
  }

  /** Read ahead, since whoever reads it may be waiting for a call of another configuration. */
  async *#stream(name: string, call: AnyCall, request: object, options: CallOptions = {}): AsyncGenerator {
    const left = new AbortController();
    const signal = AbortSignal.any([left.signal, ...(options.signal ? [options.signal] : [])]);
    const events = new PassThrough({ objectMode: true });
    const read = async (): Promise<void> => {
      for await (const event of call(request, { ...options, signal }) as AsyncIterable<unknown>)
        events.write(event);
    };
    const reading = this.#admitted(name, read, signal).finally(() => events.end());
    reading.catch(() => undefined);
    try {
      yield* events;
      await reading;
    } finally {
      left.abort();
    }
  }
}
