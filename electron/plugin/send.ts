import type { CallSchema, WireCall } from '../common/calls/call.ts';
import { fail } from '../common/values/diagnostics.ts';
import { encodeCall, type PlainCall } from './codec/encode.ts';
import type { CallOptions, Provider } from './provider.ts';
import type { Wire } from './tap.ts';

export function wireOf(provider: Provider & { readonly wire?: Wire }): Wire {
  return provider.wire ?? fail('This provider takes no messages', 'It is not a process of its own.');
}

/** Sends the requests as they are, with none of the client's checks. Rejects if they cannot be encoded. */
export async function sendCall(
  wire: Wire,
  schema: CallSchema,
  { method, requests }: PlainCall,
  options?: CallOptions,
): Promise<WireCall> {
  return wire.exchange(method, encodeCall({ method, requests }, wire.protocol, schema).requests, options);
}
