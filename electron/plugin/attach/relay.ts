// One client connection, passed on to one provider process on HTTP/2 itself, so that no message is encoded anew.
import http2 from 'node:http2';
import { messageOf } from '../../common/values/diagnostics.ts';
import { failureOf } from '../call-failure.ts';
import { openHttp2 } from '../channel.ts';
import { pathOf } from '../codec/outline.ts';
import { frame, frameReader } from '../frames.ts';
import { printsOf } from '../prints.ts';
import { methodOf } from '../protocols.ts';
import type { StartedPeer } from '../start.ts';
import { failureIn, status } from '../status.ts';
import type { CallTap } from '../tap.ts';
import { settlesWithin } from '../waiting.ts';

const { NGHTTP2_CANCEL, NGHTTP2_FLAG_END_STREAM } = http2.constants;
const SHUTDOWN = '/plugin.GRPCController/Shutdown';
const STDIO = '/plugin.GRPCStdio/StreamStdio';
const EXIT_WAIT_MS = 2000;

export interface Backend extends StartedPeer {
  /** Undefined for what is not a call of the provider protocol. */
  readonly watch: (path: string) => CallTap | undefined;
}

type Headers = http2.IncomingHttpHeaders;

const verdict = (code: number, message = ''): Headers => ({
  'grpc-status': String(code),
  'grpc-message': encodeURIComponent(Buffer.from(message).toString()),
});

function answerWith(stream: http2.ServerHttp2Stream, trailers: Headers): void {
  if (stream.closed || stream.destroyed) return;
  const headers = { ':status': 200, 'content-type': 'application/grpc', ...trailers };
  stream.resume().respond(headers, { endStream: true });
}

interface Upstream extends Backend {
  readonly session: http2.ClientHttp2Session;
}

/** Sends an empty request, and does not wait for the answer. */
function signal({ session }: Upstream, path: string): void {
  if (session.closed || session.destroyed) return;
  session
    .request({ ':method': 'POST', ':path': path, 'content-type': 'application/grpc', te: 'trailers' })
    .on('error', () => undefined)
    .resume()
    .end(frame(new Uint8Array()));
}

export class Relay {
  readonly #upstream: Promise<Upstream>;
  /** The provider calls that are under way. */
  readonly #calls = new Set<Promise<unknown>>();
  #isEnding = false;

  /** If the process fails, the client stays connected and is told so: a new connection would get an unconfigured one. */
  constructor(backend: Promise<Backend>) {
    this.#upstream = backend.then((started) => ({ ...started, session: openHttp2(started.handshake) }));
    this.#upstream.catch(() => undefined);
  }

  forward(stream: http2.ServerHttp2Stream, headers: Headers): void {
    const refuse = (why: string): void => answerWith(stream, verdict(status.UNAVAILABLE, why));
    stream.on('error', () => undefined);
    void this.#upstream
      .then((upstream) => {
        if (this.#isEnding) return refuse('The recording was stopped.');
        if (stream.closed || stream.destroyed) return undefined;
        if (headers[':path'] === SHUTDOWN && upstream.peer.isAttached)
          return answerWith(stream, verdict(status.OK));
        return this.#pass(stream, headers, upstream);
      })
      .catch((error: unknown) => refuse(messageOf(error)));
  }

  /** Takes no more calls, and has the provider end those that run. Their answers still reach the client. */
  async finish(): Promise<void> {
    this.#isEnding = true;
    if (this.#calls.size === 0) return;
    const upstream = await this.#upstream;
    signal(upstream, pathOf(methodOf(upstream.handshake.protocol, 'stopProvider')));
    await Promise.all(this.#calls);
  }

  async close(): Promise<void> {
    const upstream = await this.#upstream.catch(() => undefined);
    if (!upstream) return;
    const { peer, session } = upstream;
    if (peer.running && !peer.isAttached) {
      peer.wasDismissed = true;
      signal(upstream, SHUTDOWN);
      await settlesWithin(peer.exited, EXIT_WAIT_MS);
    }
    session.destroy();
    await peer.kill();
  }

  #pass(stream: http2.ServerHttp2Stream, headers: Headers, upstream: Upstream): void {
    const { session, peer, handshake, watch } = upstream;
    const lost = (): Headers =>
      verdict(status.UNAVAILABLE, `${peer.path} ${peer.running ? 'closed its connection' : peer.ending}.`);
    if (session.closed || session.destroyed) return answerWith(stream, lost());
    const path = headers[':path'] ?? '';
    const scheme = handshake.certificate === undefined ? 'http' : 'https';
    const call = session.request({ ...headers, ':scheme': scheme });
    const tap = watch(path);
    let trailers: Headers | undefined;

    stream.pipe(call);
    if (tap)
      stream.on(
        'data',
        frameReader((bytes) => tap.request(bytes)),
      );
    const hear = tap ? (bytes: Buffer): void => tap.response(bytes) : path === STDIO && printsOf(peer);
    call.on('error', () => undefined).on('trailers', (sent: Headers) => (trailers = sent));
    call.on('response', (sent, flags) => {
      if (flags & NGHTTP2_FLAG_END_STREAM) trailers = sent;
      else if (!stream.closed && !stream.destroyed) {
        stream.respond(sent, { waitForTrailers: true });
        stream.once('wantTrailers', () => stream.sendTrailers(trailers ?? lost()));
        call.pipe(stream, { end: false });
      }
      if (hear) call.on('data', frameReader(hear));
      call.resume();
    });

    let isOver = false;
    const end = async (): Promise<void> => {
      if (isOver) return;
      isOver = true;
      // A broken connection is noticed before the exit that caused it, and before the panic is read.
      if (!trailers) await settlesWithin(peer.exited, EXIT_WAIT_MS);
      const failure = failureIn(trailers ?? lost());
      tap?.end(failure ? failureOf(failure) : undefined);
      if (stream.headersSent) stream.end();
      else answerWith(stream, trailers ?? lost());
    };
    call.once('end', () => void end()).once('close', () => void end());
    const cancel = (): void => {
      if (!isOver) tap?.end({ code: 'CANCELLED', message: 'The client gave up the call.' });
      isOver = true;
      call.close(NGHTTP2_CANCEL);
    };
    const closed = new Promise((resolve) => stream.once('close', resolve)).then(() => {
      this.#calls.delete(closed);
      cancel();
    });
    stream.once('aborted', cancel);
    if (tap) this.#calls.add(closed);
  }
}
