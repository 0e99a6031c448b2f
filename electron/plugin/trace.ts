import type { CallOptions, ProviderCalls } from './provider.ts';

interface TracedCall {
  /** The same for all the events of one call. Counts from 1 in each process. */
  readonly id: number;
  readonly method: keyof ProviderCalls;
  readonly address?: string;
}

/** Requests and answers are as `Provider` has them. Nothing is redacted: any event may hold secrets. */
export type TraceEvent =
  | (TracedCall & { readonly kind: 'request'; readonly request: object })
  /** One of a stream's events. */
  | (TracedCall & { readonly kind: 'event'; readonly event: unknown })
  /** A stream has no answer of its own. */
  | (TracedCall & { readonly kind: 'answer'; readonly answer?: unknown })
  | (TracedCall & { readonly kind: 'failure'; readonly error: unknown })
  | { readonly kind: 'output'; readonly text: string };

export type Trace = (event: TraceEvent) => void;

type AnyCall = (request: object, options?: CallOptions) => Promise<unknown> | AsyncIterable<unknown>;

async function followAnswer(pending: Promise<unknown>, call: TracedCall, trace: Trace): Promise<unknown> {
  const answer = await pending.catch((error: unknown) => {
    trace({ kind: 'failure', ...call, error });
    throw error;
  });
  trace({ kind: 'answer', ...call, answer });
  return answer;
}

async function* followStream(events: AsyncIterable<unknown>, call: TracedCall, trace: Trace): AsyncGenerator {
  let ending: TraceEvent = { kind: 'answer', ...call };
  try {
    for await (const event of events) {
      trace({ kind: 'event', ...call, event });
      yield event;
    }
  } catch (error) {
    ending = { kind: 'failure', ...call, error };
    throw error;
  } finally {
    trace(ending);
  }
}

/** The same calls, each reported to `trace`, which must not throw. */
export function traceCalls(calls: ProviderCalls, trace: Trace): ProviderCalls {
  let count = 0;
  const traced = { ...calls };
  for (const method of Object.keys(calls) as (keyof ProviderCalls)[]) {
    const follow: AnyCall = (request, options) => {
      const call = { id: ++count, method, address: options?.address };
      trace({ kind: 'request', ...call, request });
      const result = (calls[method] as AnyCall)(request, options);
      return result instanceof Promise
        ? followAnswer(result, call, trace)
        : followStream(result, call, trace);
    };
    Object.assign(traced, { [method]: follow });
  }
  return traced;
}
