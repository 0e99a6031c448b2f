import type { CallFailure, CallSummary, CapturedCall, Operation } from '../../common/calls/call.ts';
import { factsOf, type Method } from '../../common/calls/methods.ts';
import { isError } from '../../common/values/diagnostics.ts';
import { diagnosticsOfResponse, typeNameOf } from '../../plugin/codec/glance.ts';
import type { CallStart } from '../../plugin/tap.ts';

/** A schema is held once by its provider, however often it was sent. */
const MAX_SCHEMA_BYTES = 64 * 2 ** 10;
const MAX_MESSAGES = 100_000;
const SCHEMA_CALLS = new Set<Method>(['getProviderSchema', 'getResourceIdentitySchemas', 'getMetadata']);
const SCHEMA_OMISSION = 'The answer is not kept with the call, since it is as large as the schema.';
const SIZE_OMISSION = 'The later messages of this call are not kept, since it is too large.';

/** A captured call while it grows, with what has been read from it. */
export class KeptCall implements CapturedCall {
  readonly id: number;
  readonly process: number;
  readonly method: Method;
  readonly protocol: 5 | 6;
  readonly operation: Operation;
  readonly startedAt: number;
  readonly requests: Uint8Array[] = [];
  readonly responses: Uint8Array[] = [];
  address: string | undefined;
  duration: number | undefined;
  failure: CallFailure | undefined;
  omission: string | undefined;
  requestBytes = 0;
  responseBytes = 0;
  keptBytes = 0;
  #events = 0;
  #typeName: string | undefined;
  #counted = { responses: 0, errors: 0, warnings: 0 };
  #faults: Pick<CallSummary, 'faults' | 'tolerated'> | undefined;
  #summary: CallSummary | undefined;

  constructor(id: number, process: number, start: CallStart, operation: Operation, startedAt: number) {
    this.id = id;
    this.process = process;
    this.method = start.method;
    this.protocol = start.protocol;
    this.address = start.address;
    this.operation = operation;
    this.startedAt = startedAt;
  }

  get needsChecking(): boolean {
    return this.duration !== undefined && !this.#faults;
  }

  /** Gives the number of bytes that were kept. */
  add(side: 'requests' | 'responses', bytes: Uint8Array, limit: number): number {
    if (side === 'requests') this.requestBytes += bytes.length;
    else this.responseBytes += bytes.length;
    if (factsOf(this.method).streams === side) this.#events++;
    this.#summary = undefined;
    if (SCHEMA_CALLS.has(this.method) && bytes.length > MAX_SCHEMA_BYTES) this.omission = SCHEMA_OMISSION;
    else if (this.keptBytes + bytes.length > limit || this[side].length >= MAX_MESSAGES)
      this.omission = SIZE_OMISSION;
    if (this.omission !== undefined) return 0;
    // A small view would keep all of a large buffer.
    this[side].push(bytes.buffer.byteLength > bytes.length * 2 + 64 ? new Uint8Array(bytes) : bytes);
    this.keptBytes += bytes.length;
    return bytes.length;
  }

  amend(
    changes: Partial<
      Pick<KeptCall, 'address' | 'duration' | 'failure' | 'omission' | 'requestBytes' | 'responseBytes'>
    >,
  ): void {
    Object.assign(this, changes);
    this.noteFaults(undefined);
  }

  noteFaults(counts: Pick<CallSummary, 'faults' | 'tolerated'> | undefined): void {
    if (!counts || counts.faults || counts.tolerated) this.#summary = undefined;
    this.#faults = counts;
  }

  get typeName(): string | undefined {
    return (this.#typeName ??= typeNameOf(this));
  }

  get #status(): CallSummary['status'] {
    if (this.duration === undefined) return 'running';
    if (!this.failure) return 'answered';
    return this.failure.code === 'UNIMPLEMENTED' && factsOf(this.method).isOptional
      ? 'unsupported'
      : 'failed';
  }

  /** The same object until the call changes. Its address and failure are not masked. */
  summary(provider: string): CallSummary {
    if (this.#summary) return this.#summary;
    const counted = this.#counted;
    for (const response of this.responses.slice(counted.responses)) {
      for (const diagnostic of diagnosticsOfResponse(this, response))
        counted[isError(diagnostic) ? 'errors' : 'warnings']++;
      counted.responses++;
    }
    return (this.#summary = {
      id: this.id,
      process: this.process,
      provider,
      method: this.method,
      protocol: this.protocol,
      operation: this.operation,
      address: this.address,
      startedAt: this.startedAt,
      duration: this.duration,
      failure: this.failure,
      requestBytes: this.requestBytes,
      responseBytes: this.responseBytes,
      typeName: this.typeName,
      status: this.#status,
      errors: counted.errors,
      warnings: counted.warnings,
      ...this.#faults,
      ...(factsOf(this.method).streams && { events: this.#events }),
    });
  }
}
