// Calls with one request, made on HTTP/2 itself. A plan makes thousands, and through the gRPC library each takes twice
// the processor time. The library would also collect a schema's tens of megabytes and join them in one blocking step.
import http2 from 'node:http2';
import { messageOf } from '../common/values/diagnostics.ts';
import { openHttp2 } from './channel.ts';
import { type Allocate, anyRoom, frame, frameReader } from './frames.ts';
import type { Handshake } from './process/handshake.ts';
import { type CallFailure, failureIn, status } from './status.ts';

/** As a schema, about 190,000 types of 40 attributes. */
export const MAX_ANSWER_BYTES = 512 * 2 ** 20;

/**
 * From nghttp2 1.67 on, each frame that arrives for a stream we have reset counts as abuse. Past 1,000, or 33 a second,
 * the session goes silent, and the answer to a running apply never comes. So a cancelled call waits its turn to be reset.
 */
const RESET_INTERVAL_MS = 100;

export type Reply = (failure: CallFailure | null, response?: Buffer) => void;

export interface Cancellable {
  cancel(): void;
}

const lost = (error: unknown): CallFailure => ({ code: status.UNAVAILABLE, details: messageOf(error) });

/** No call is ever sent twice. */
export class DirectCalls {
  readonly #handshake: Handshake;
  /** Cancelled but still open, oldest first. Most end by themselves. */
  readonly #abandoned = new Set<http2.ClientHttp2Stream>();
  #resetTimer: NodeJS.Timeout | undefined;
  #session: http2.ClientHttp2Session | undefined;
  #isClosed = false;

  constructor(handshake: Handshake) {
    this.#handshake = handshake;
  }

  /** For a call with one answer. It replies once, and never before this returns. */
  ask(path: string, request: Uint8Array, reply: Reply, allocate?: Allocate): Cancellable {
    let response: Buffer | undefined;
    const onEnd: Reply = (failure) => reply(failure ?? (response ? null : failureIn({})), response);
    return this.listen(path, request, (bytes) => (response ??= bytes), onEnd, allocate);
  }

  /** For a call with any number of answers, which are taken as fast as they come. */
  listen(
    path: string,
    request: Uint8Array,
    onMessage: (bytes: Buffer) => void,
    onEnd: Reply,
    allocate: Allocate = anyRoom,
  ): Cancellable {
    let stream: http2.ClientHttp2Stream;
    try {
      stream = this.#connected().request({
        ':method': 'POST',
        ':path': path,
        'content-type': 'application/grpc',
        te: 'trailers',
      });
    } catch (error) {
      queueMicrotask(() => onEnd(lost(error)));
      return { cancel: () => undefined };
    }
    let isOver = false;
    const end = (failure: CallFailure | null): void => {
      if (isOver) return;
      isOver = true;
      onEnd(failure);
    };
    const giveUp = (failure: CallFailure): void => {
      if (!isOver) this.#abandon(stream);
      end(failure);
    };
    const read = frameReader(onMessage, (length) => {
      if (length <= MAX_ANSWER_BYTES) return allocate(length);
      giveUp({ code: status.RESOURCE_EXHAUSTED, details: '', excessiveLength: length });
      return undefined;
    });
    let verdict: http2.IncomingHttpHeaders = {};
    stream
      .on('response', (headers) => (verdict = headers))
      .on('trailers', (trailers) => (verdict = trailers))
      .on('data', (chunk: Buffer) => isOver || read(chunk))
      .on('end', () => 'grpc-status' in verdict && end(failureIn(verdict)))
      .on('error', (error) => end(lost(error)))
      .on(
        'close',
        () => isOver || end('grpc-status' in verdict ? failureIn(verdict) : lost('the connection was lost')),
      )
      .end(frame(request));
    return { cancel: () => giveUp({ code: status.CANCELLED, details: 'Cancelled' }) };
  }

  /** Answers that are on their way are still read. */
  close(): void {
    this.#isClosed = true;
    for (const stream of this.#abandoned) this.#reset(stream);
    this.#session?.close();
    // A provider that is halted in a debugger never says goodbye.
    this.#session?.unref();
  }

  #abandon(stream: http2.ClientHttp2Stream): void {
    if (this.#isClosed) return this.#reset(stream);
    this.#abandoned.add(stream.once('close', () => this.#abandoned.delete(stream)));
    this.#resetTimer ??= setInterval(() => this.#resetOldest(), RESET_INTERVAL_MS).unref();
  }

  #resetOldest(): void {
    const [oldest] = this.#abandoned;
    if (oldest) return this.#reset(oldest);
    clearInterval(this.#resetTimer);
    this.#resetTimer = undefined;
  }

  #reset(stream: http2.ClientHttp2Stream): void {
    this.#abandoned.delete(stream);
    stream.close(http2.constants.NGHTTP2_CANCEL);
  }

  #connected(): http2.ClientHttp2Session {
    if (this.#isClosed) throw new Error('the connection is closed');
    if (!this.#session || this.#session.closed || this.#session.destroyed)
      this.#session = openHttp2(this.#handshake);
    return this.#session;
  }
}
