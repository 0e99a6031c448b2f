import { create, type DescMethod, fromBinary, toBinary } from '@bufbuild/protobuf';
import type { CallSchema, WireCall } from '../common/calls/call.ts';
import { factsOf, type Method } from '../common/calls/methods.ts';
import { DiagnosticError, fail, messageOf } from '../common/values/diagnostics.ts';
import { explainFailure, failureOf } from './call-failure.ts';
import { pathOf } from './codec/outline.ts';
import { type Cancellable, DirectCalls, type Reply } from './direct-calls.ts';
import { GRPCController, GRPCStdio } from './generated/plugin_pb.ts';
import { learningTap } from './masking/call-secrets.ts';
import type { Permit } from './permit.ts';
import { printsOf } from './prints.ts';
import type { Handshake } from './process/handshake.ts';
import type { Peer } from './process/peer.ts';
import { type MethodName, methodOf, type Protocol, type RequestOf, type ResponseOf } from './protocols.ts';
import type { CallOptions } from './provider.ts';
import type { Secrets } from './secrets.ts';
import { type CallFailure, status } from './status.ts';
import type { StreamedCalls } from './streamed-calls.ts';
import type { CallTap, Tap, Wire } from './tap.ts';
import { onAbort, settlesWithin } from './waiting.ts';

const SHUTDOWN_WAIT_MS = 2000;
const NO_BYTES = Buffer.alloc(0);

const shareable = (length: number): Buffer => Buffer.from(new SharedArrayBuffer(length));
const ignore = (): void => undefined;

function encode({ input }: DescMethod, request: Record<string, unknown>): Uint8Array {
  return toBinary(input, create(input, request));
}

function decode<Name extends MethodName>(method: DescMethod, bytes: Buffer): ResponseOf<Name> {
  try {
    return fromBinary(method.output, bytes, { readUnknownFields: false }) as ResponseOf<Name>;
  } catch (error) {
    return fail(
      'Invalid answer from the provider',
      `Its answer to ${method.name} cannot be read: ${messageOf(error)}`,
    );
  }
}

/** Protocol messages to and from one process. Every failure is a `DiagnosticError` that names its cause. */
export class Connection implements Wire {
  readonly protocol: Protocol;
  readonly secrets: Secrets;
  /** Set once it is known. It says which values of a call are secret. */
  schema: CallSchema | undefined;
  readonly #process: Peer;
  readonly #tap: Tap | undefined;
  readonly #permit: Permit | undefined;
  readonly #running = new Set<Cancellable>();
  readonly #causes = new WeakMap<DiagnosticError, CallFailure>();
  readonly #handshake: Handshake;
  readonly #direct: DirectCalls;
  #streamed: StreamedCalls | undefined;
  #closing: Promise<void> | undefined;

  constructor(process: Peer, handshake: Handshake, tap?: Tap, permit?: Permit) {
    this.secrets = process.secrets;
    this.#tap = tap;
    this.#permit = permit;
    this.protocol = handshake.protocol;
    this.#process = process;
    this.#handshake = handshake;
    this.#direct = new DirectCalls(handshake);
    // Older providers lack this service, and with the others it fails when they exit.
    const prints = this.#direct.listen(
      pathOf(GRPCStdio.method.streamStdio),
      NO_BYTES,
      printsOf(process),
      ignore,
    );
    void process.exited.then(() => {
      prints.cancel();
      if (process.isAttached) for (const call of this.#running) call.cancel();
      this.#direct.close();
      this.#streamed?.close();
    });
  }

  get open(): boolean {
    return this.#closing === undefined && this.#process.running;
  }

  async call<Name extends MethodName>(
    name: Name,
    request: RequestOf<Name>,
    options?: CallOptions,
  ): Promise<ResponseOf<Name>> {
    return this.decode(name, await this.callForBytes(name, request, options));
  }

  decode<Name extends MethodName>(name: Name, bytes: Buffer): ResponseOf<Name> {
    return decode<Name>(methodOf(this.protocol, name), bytes);
  }

  async callForBytes<Name extends MethodName>(
    name: Name,
    request: RequestOf<Name>,
    options?: CallOptions,
  ): Promise<Buffer> {
    return this.#send(name, [encode(methodOf(this.protocol, name), request)], options);
  }

  /** Into memory that threads can share. */
  downloadSchema(): Promise<Buffer> {
    return this.#awaitReply('getProviderSchema', [NO_BYTES], {}, (path, reply) =>
      this.#direct.ask(path, NO_BYTES, reply, shareable),
    );
  }

  async upload<Name extends MethodName>(
    name: Name,
    requests: Iterable<RequestOf<Name>>,
    options?: CallOptions,
  ): Promise<ResponseOf<Name>> {
    const method = methodOf(this.protocol, name);
    const encoded = Array.from(requests, (request) => encode(method, request));
    return decode<Name>(method, await this.#send(name, encoded, options));
  }

  async *stream<Name extends MethodName>(
    name: Name,
    request: RequestOf<Name>,
    options?: CallOptions,
  ): AsyncGenerator<ResponseOf<Name>> {
    const method = methodOf(this.protocol, name);
    for await (const bytes of this.#receive(name, encode(method, request), options))
      yield decode<Name>(method, bytes);
  }

  async exchange(name: Method, requests: readonly Uint8Array[], options?: CallOptions): Promise<WireCall> {
    const { methodKind } = methodOf(this.protocol, name);
    const responses: Buffer[] = [];
    const call = { method: name, protocol: this.protocol, requests, responses };
    try {
      if (methodKind !== 'server_streaming') responses.push(await this.#send(name, requests, options));
      else
        for await (const bytes of this.#receive(name, requests[0] ?? NO_BYTES, options))
          responses.push(bytes);
      return call;
    } catch (error) {
      const code = options?.signal?.aborted ? status.CANCELLED : status.UNAVAILABLE;
      const cause = error instanceof DiagnosticError ? this.#causes.get(error) : undefined;
      return { ...call, failure: failureOf(cause ?? { code, details: messageOf(error) }) };
    }
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#shutDown());
  }

  async #shutDown(): Promise<void> {
    if (this.#process.running && !this.#process.isAttached) {
      this.#process.wasDismissed = true;
      // It often exits before it answers, so only the exit counts.
      this.#direct.ask(pathOf(GRPCController.method.shutdown), NO_BYTES, ignore);
      await settlesWithin(this.#process.exited, SHUTDOWN_WAIT_MS);
    }
    await this.#process.kill();
  }

  /** Undefined once the connection is closed. */
  async #streams(): Promise<StreamedCalls | undefined> {
    const { StreamedCalls } = await import('./streamed-calls.ts');
    return this.open ? (this.#streamed ??= new StreamedCalls(this.#handshake)) : undefined;
  }

  #send(name: Method, requests: readonly Uint8Array[], options: CallOptions = {}): Promise<Buffer> {
    const send = (): Promise<Buffer> =>
      factsOf(name).streams === 'requests'
        ? this.#sendAll(name, requests, options)
        : this.#awaitReply(name, requests, options, (path, reply) =>
            this.#direct.ask(path, requests[0] ?? NO_BYTES, reply),
          );
    return this.#permit?.(name)?.then(send) ?? send();
  }

  async #sendAll(name: Method, requests: readonly Uint8Array[], options: CallOptions): Promise<Buffer> {
    const streams = await this.#streams();
    if (!streams) throw await this.#refusal(methodOf(this.protocol, name), options.signal);
    return this.#awaitReply(name, requests, options, (path, reply) => streams.upload(path, requests, reply));
  }

  async *#receive(
    name: Method,
    request: Uint8Array,
    { signal, address }: CallOptions = {},
  ): AsyncGenerator<Buffer> {
    const method = methodOf(this.protocol, name);
    await this.#permit?.(name);
    const streams = await this.#streams();
    if (!streams || signal?.aborted) throw await this.#refusal(method, signal);
    const tap = this.#begin(name, [request], address);
    const call = streams.receive(pathOf(method), request);
    const release = this.#hold(call, signal);
    try {
      for await (const bytes of call.events) {
        if (signal?.aborted) break;
        tap.response(bytes);
        yield bytes;
      }
      if (call.failure || signal?.aborted) throw await this.#refusal(method, signal, call.failure);
    } finally {
      // A reader that leaves early has had what it wanted, which is no failure.
      const ending =
        call.failure ?? (signal?.aborted ? { code: status.CANCELLED, details: 'Cancelled' } : undefined);
      tap.end(ending && failureOf(ending));
      release();
      call.cancel();
    }
  }

  #awaitReply(
    name: Method,
    requests: readonly Uint8Array[],
    { signal, address }: CallOptions,
    begin: (path: string, reply: Reply) => Cancellable,
  ): Promise<Buffer> {
    const method = methodOf(this.protocol, name);
    return new Promise((resolve, reject) => {
      const refuse = (error?: CallFailure): void => void this.#refusal(method, signal, error).then(reject);
      if (!this.open || signal?.aborted) return refuse();
      const tap = this.#begin(name, requests, address);
      const call = begin(pathOf(method), (error, response = NO_BYTES) => {
        release();
        if (!error) tap.response(response);
        tap.end(error ? failureOf(error) : undefined);
        if (error) refuse(error);
        else resolve(response);
      });
      const release = this.#hold(call, signal);
    });
  }

  #begin(method: Method, requests: readonly Uint8Array[], address: string | undefined): CallTap {
    const start = { method, protocol: this.protocol, address };
    const tap = learningTap(this.secrets, start, () => this.schema, this.#tap?.begin(start));
    for (const request of requests) tap.request(request);
    return tap;
  }

  /** Until it is released, the call ends with the signal and with our hold on an attached process. */
  #hold(call: Cancellable, signal: AbortSignal | undefined): () => void {
    const stopListening = onAbort(signal, () => call.cancel());
    this.#running.add(call);
    return () => {
      stopListening();
      this.#running.delete(call);
    };
  }

  async #refusal(
    method: DescMethod,
    signal: AbortSignal | undefined,
    error?: CallFailure,
  ): Promise<DiagnosticError> {
    const isClosed = this.#closing !== undefined;
    const refusal = await explainFailure(this.#process, method, { signal, error, isClosed });
    if (error) this.#causes.set(refusal, error);
    return refusal;
  }
}
