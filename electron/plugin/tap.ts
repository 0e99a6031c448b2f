// How calls are reported as they cross the wire. No method may throw.
import type { CallFailure, CallSchema, WireCall } from '../common/calls/call.ts';
import type { Method } from '../common/calls/methods.ts';
import type { Protocol } from './protocols.ts';
import type { CallOptions } from './provider.ts';
import type { Secrets } from './secrets.ts';

export interface CallStart {
  readonly method: Method;
  readonly protocol: Protocol;
  readonly address?: string;
}

/** The bytes are kept, so they must not change afterwards. */
export interface CallTap {
  request(bytes: Uint8Array): void;
  response(bytes: Uint8Array): void;
  /** Only the first end counts. */
  end(failure?: CallFailure): void;
}

/** A process that takes messages as bytes. */
export interface Wire {
  readonly protocol: Protocol;
  readonly open: boolean;
  /** These learn from all its calls. */
  readonly secrets: Secrets;
  /** A failure is part of the result. Rejects only if the protocol lacks the call. */
  exchange(method: Method, requests: readonly Uint8Array[], options?: CallOptions): Promise<WireCall>;
}

/** Follows one process. */
export interface Tap {
  begin(start: CallStart): CallTap;
  /** What it printed, in pieces of any size. */
  output(text: string): void;
  connected(details: { readonly schema: CallSchema; readonly wire?: Wire; readonly pid?: number }): void;
}
