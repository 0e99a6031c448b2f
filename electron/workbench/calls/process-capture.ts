import type {
  CallSchema,
  CapturedCall,
  LogEntry,
  Operation,
  ProcessInfo,
  WireCall,
} from '../../common/calls/call.ts';
import { CRASH_START } from '../../common/calls/panic.ts';
import type { LogLevel } from '../../common/launch/profile.ts';
import { learningTap } from '../../plugin/masking/call-secrets.ts';
import type { Secrets } from '../../plugin/secrets.ts';
import type { CallStart, CallTap, Tap, Wire } from '../../plugin/tap.ts';
import { preciseNow } from './clock.ts';
import type { EntryLog, KeptEntry } from './entry-log.ts';
import type { KeptCall } from './kept-call.ts';
import { LineReader } from './log-lines.ts';
import { operationNow } from './operations.ts';

export interface ProcessDetails extends Pick<ProcessInfo, 'provider' | 'path' | 'pid'> {
  /** Lines that are more verbose are not kept. By default all are. */
  readonly logLevel?: LogLevel;
}

/** What a process needs of the log that it feeds. */
export interface CaptureHost {
  readonly secrets: Secrets;
  readonly entries: EntryLog;
  begin(process: number, start: CallStart, operation: Operation, startedAt: number): KeptCall;
  keep(call: KeptCall, side: 'requests' | 'responses', bytes: Uint8Array): void;
  onCrash(process: number): void;
  onChange(): void;
}

/** A call that ended long ago, as a file has it. */
export type PastCall = WireCall &
  Pick<CapturedCall, 'address' | 'startedAt' | 'duration' | 'operation' | 'omission'> &
  Partial<Pick<CapturedCall, 'requestBytes' | 'responseBytes'>>;

const BUSY_MS = 50;

/** Feeds the calls and the output of one provider to a `CallLog`. */
export class ProcessCapture implements Tap {
  readonly id: number;
  schema: CallSchema | undefined;
  wire: Wire | undefined;
  /** Kept even when the log has dropped it. */
  configureCall: CapturedCall | undefined;
  /** The last report of a panic, not masked. */
  crash: KeptEntry | undefined;
  lastCall = 0;
  lastEntry: KeptEntry | undefined;
  isClosed = false;
  #details: ProcessDetails;
  #protocol: 5 | 6 | undefined;
  #runningCalls = 0;
  #usedAt = Date.now();
  readonly #host: CaptureHost;
  readonly #lines: LineReader;

  constructor(id: number, details: ProcessDetails, host: CaptureHost) {
    this.id = id;
    this.#details = details;
    this.#host = host;
    this.#lines = new LineReader(details.logLevel ?? 'trace', (printed, continues) => {
      if (!continues || !this.lastEntry) return this.#keepEntry({ printed });
      host.entries.extend(this.lastEntry, printed.text);
      return host.onChange();
    });
  }

  get provider(): string {
    return this.#details.provider;
  }

  info(): ProcessInfo {
    const { provider, path, pid } = this.#details;
    return {
      id: this.id,
      provider,
      path,
      pid,
      protocol: this.#protocol,
      configuration: this.configureCall?.address,
      isConfigured: this.configureCall !== undefined,
      isRunning: this.wire?.open ?? false,
    };
  }

  idleFor(now: number): number {
    return this.#runningCalls > 0 ? 0 : now - this.#usedAt;
  }

  /** Whether calls are following each other closely. One long call leaves us idle. */
  isBusy(now: number): boolean {
    return now - this.#usedAt < BUSY_MS;
  }

  connected({ schema, wire, pid = this.#details.pid }: Parameters<Tap['connected']>[0]): void {
    [this.schema, this.wire, this.#details] = [schema, wire, { ...this.#details, pid }];
    this.#protocol ??= wire?.protocol;
    this.#host.onChange();
  }

  begin(start: CallStart & { readonly operation?: Operation }): CallTap & { readonly id: number } {
    const call = this.#start(start, start.operation ?? operationNow(start.method), preciseNow());
    const begun = performance.now();
    this.#runningCalls++;
    const tap = this.#tapOf(call, (failure) => {
      if (call.duration !== undefined) return;
      call.amend({ duration: performance.now() - begun, failure });
      this.#runningCalls--;
      this.#usedAt = Date.now();
      if (failure && this.crash) this.#host.onCrash(this.id);
      this.#host.onChange();
    });
    return { ...tap, id: call.id };
  }

  /** Gives its id. */
  add(past: PastCall): number {
    const call = this.#start(past, past.operation, past.startedAt);
    const tap = this.#tapOf(call, () => undefined);
    for (const bytes of past.requests) tap.request(bytes);
    for (const bytes of past.responses) tap.response(bytes);
    const {
      duration = 0,
      failure,
      omission = call.omission,
      requestBytes = call.requestBytes,
      responseBytes = call.responseBytes,
    } = past;
    call.amend({ duration, failure, omission, requestBytes, responseBytes });
    return call.id;
  }

  output(text: string): void {
    this.#lines.add(text);
  }

  /** Its `calls` are ids of this log. */
  addEntry({ calls, time, level, module, message, fields }: Omit<LogEntry, 'id' | 'process'>): void {
    const printed = { level, time, text: [message, ...fields.flat()].join('\n') };
    this.#keepEntry({ printed, parsed: { time, level, module, message, fields }, calls });
  }

  /** Nothing more will come. */
  close(): void {
    this.#lines.add('\n');
    [this.isClosed, this.wire] = [true, undefined];
    this.#host.onChange();
  }

  #start(start: CallStart, operation: Operation, startedAt: number): KeptCall {
    const call = this.#host.begin(this.id, start, operation, startedAt);
    [this.lastCall, this.#protocol] = [call.id, start.protocol];
    if (start.method === 'configureProvider') this.configureCall = call;
    return call;
  }

  #tapOf(call: KeptCall, end: CallTap['end']): CallTap {
    const host = this.#host;
    const tap: CallTap = {
      request: (bytes) => host.keep(call, 'requests', bytes),
      response: (bytes) => host.keep(call, 'responses', bytes),
      end,
    };
    return this.wire?.secrets === host.secrets
      ? tap
      : learningTap(host.secrets, call, () => this.schema, tap);
  }

  #keepEntry(entry: Omit<KeptEntry, 'id' | 'process'>): void {
    this.lastEntry = this.#host.entries.add({ ...entry, process: this.id });
    if (CRASH_START.test(entry.printed.text)) {
      const isNews = !this.crash || !entry.parsed;
      this.crash = this.lastEntry;
      if (isNews) this.#host.onCrash(this.id);
    }
    this.#host.onChange();
  }
}
