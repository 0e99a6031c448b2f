import type {
  CallSchema,
  CallSummary,
  CapturedCall,
  DecodedCall,
  Fault,
  LogEntry,
  ProcessInfo,
} from '../../common/calls/call.ts';
import type { LogLevel } from '../../common/launch/profile.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { decodeCall } from '../../plugin/codec/decode.ts';
import { learnFromDecoded } from '../../plugin/masking/call-secrets.ts';
import { concealCall, type Concealment } from '../../plugin/masking/conceal.ts';
import { Secrets } from '../../plugin/secrets.ts';
import type { Interval } from './attribution.ts';
import { explain } from './broken-rules.ts';
import {
  appliedPlan,
  countFaults,
  crashIn,
  findingsOf,
  type Surroundings,
  withOtherCall,
} from './call-faults.ts';
import { type EntryLimits, EntryLog, SHARE_KEPT } from './entry-log.ts';
import { IdleWork } from './idle-work.ts';
import { KeptCall } from './kept-call.ts';
import { withoutPremature } from './premature.ts';
import { type CaptureHost, ProcessCapture, type ProcessDetails } from './process-capture.ts';

export interface LogLimits extends EntryLimits {
  readonly calls: number;
  readonly bytes: number;
}

const LIMITS: LogLimits = { calls: 20_000, bytes: 64 * 2 ** 20, entries: 10_000, characters: 6_000_000 };
/** No call pushes out more than this part of the others. */
const SHARE_OF_ONE_CALL = 0.25;
const BATCH_MS = 100;

/** The latest calls and log lines of any number of providers, kept as they came and decoded when they are asked for. */
export class CallLog {
  readonly secrets = new Secrets();
  /** For the processes that start from now on, in place of their launch profile's. */
  logLevel: LogLevel | undefined;
  /** How many calls have made room for newer ones. */
  dropped = 0;
  readonly #limits: LogLimits;
  readonly #calls: KeptCall[] = [];
  readonly #entries: EntryLog;
  readonly #processes = new Map<number, ProcessCapture>();
  readonly #listeners = new Set<() => void>();
  readonly #host: CaptureHost;
  readonly #around: Surroundings = {
    calls: this.#calls,
    schemaOf: ({ process }) => this.#processes.get(process)?.schema,
  };
  readonly #maskedSummaries = new WeakMap<CallSummary, { revision: number; summary: CallSummary }>();
  readonly #idle = new IdleWork(
    () => [...this.#processes.values()].some((capture) => capture.isBusy(Date.now())),
    (hasTime) => this.secrets.catchUp(hasTime) && this.#countFaults(hasTime),
  );
  #callCount = 0;
  #processCount = 0;
  #bytes = 0;
  #hasChanged = false;
  /** Faults are looked for only once somebody has listed the calls. */
  #isRead = false;

  constructor(limits: Partial<LogLimits> = {}) {
    this.#limits = { ...LIMITS, ...limits };
    this.#entries = new EntryLog(this.#limits, this.secrets);
    this.#host = {
      secrets: this.secrets,
      entries: this.#entries,
      begin: (...details) => {
        const call = new KeptCall(++this.#callCount, ...details);
        this.#calls.push(call);
        this.#grow(0);
        return call;
      },
      keep: (call, side, bytes) => {
        const kept = call.add(side, bytes, this.#limits.bytes * SHARE_OF_ONE_CALL);
        if (this.#find(call.id)) this.#grow(kept);
      },
      onCrash: (process) => {
        for (const call of this.#calls)
          if (call.failure && call.process === process) call.noteFaults(undefined);
      },
      onChange: () => this.#changed(),
    };
  }

  get droppedEntries(): number {
    return this.#entries.dropped;
  }

  open(details: ProcessDetails): ProcessCapture {
    if (this.#limits.calls < Infinity) this.#forgetProcesses();
    const capture = new ProcessCapture(++this.#processCount, details, this.#host);
    this.#processes.set(capture.id, capture);
    return capture;
  }

  process(id: number): ProcessCapture | undefined {
    return this.#processes.get(id);
  }

  processes(): ProcessInfo[] {
    return Array.from(this.#processes.values(), (capture) => capture.info());
  }

  /** Changes are reported together, a few times a second. Gives the function that ends it. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** What was learnt about secrets stays. */
  clear(): void {
    [this.#calls.length, this.#bytes, this.dropped] = [0, 0, 0];
    this.#entries.clear();
    this.#forgetProcesses();
    this.#changed();
  }

  setAddress(id: number, address: string): void {
    this.#find(id)?.amend({ address });
    this.#changed();
  }

  /** Oldest first. One that has not changed is the same object as before. */
  summaries(): CallSummary[] {
    if (!this.#isRead) this.#changed();
    this.#isRead = true;
    return this.#calls.map((call) => this.#summarize(call));
  }

  summary(id: number): CallSummary | undefined {
    const call = this.#find(id);
    return call && this.#summarize(call);
  }

  /** Not masked. */
  get(id: number): CapturedCall | undefined {
    return this.#find(id);
  }

  /** Not masked. This and the next throw `DiagnosticError` if the call is no longer kept. */
  decoded(id: number): DecodedCall {
    const call = this.#require(id);
    return decodeCall(call, this.#around.schemaOf(call));
  }

  /** Its values are real, with marks on their secrets, and must be redacted before they are shown. All else is masked. */
  marked(id: number): DecodedCall {
    return this.#conceal(this.#require(id), 'mark');
  }

  /** Placeholders stand for its secrets, so it may be shown, saved and encoded. */
  masked(id: number): DecodedCall {
    return this.#conceal(this.#require(id), 'replace');
  }

  /** The same for a call that is not in the log. */
  mask(call: DecodedCall, schema: CallSchema | undefined, how: Concealment = 'replace'): DecodedCall {
    const context = { call, schema, secrets: this.secrets };
    learnFromDecoded(context, [...call.requests, ...call.responses]);
    return concealCall(context, how);
  }

  /** Masked. */
  faults(id: number): Fault[] {
    const call = this.#require(id);
    const crash = crashIn(call, this.#processes.get(call.process)?.crash, this.#around, this.secrets.mask);
    const { findings, first } = findingsOf(call, this.#around);
    if (findings.length === 0) return crash ? [crash] : [];
    const [masked, maskedFirst] = [this.masked(id), first && this.masked(first.id)];
    const rules = findings.map((finding) =>
      explain(finding, masked, maskedFirst, (path) => this.secrets.maskPath(path)),
    );
    return [...(crash ? [crash] : []), ...rules.map((rule) => withOtherCall(rule, first))];
  }

  /** The id of the plan that an apply carries out. */
  planOf(id: number): number | undefined {
    return appliedPlan(this.#require(id), this.#around)?.id;
  }

  /** Masked, oldest first, of one process or of all. */
  entries(process?: number): LogEntry[] {
    const all = this.#entries.read((id) => this.#intervalsOf(id), process);
    const ready = withoutPremature(all, this.#around);
    if (ready.length < all.length) this.#changed();
    return ready;
  }

  /** With those that may be another call's, which then name that too. */
  entriesOf(id: number): LogEntry[] {
    return this.entries(this.#require(id).process).filter(({ calls }) => calls.includes(id));
  }

  countEntries(process: number): number {
    return this.#entries.countOf(process);
  }

  #find(id: number): KeptCall | undefined {
    return this.#calls[id - (this.#calls[0]?.id ?? 0)];
  }

  #require(id: number): KeptCall {
    return this.#find(id) ?? fail('This call is no longer kept');
  }

  #conceal(call: KeptCall, how: Concealment): DecodedCall {
    return concealCall(
      { call: this.decoded(call.id), schema: this.#around.schemaOf(call), secrets: this.secrets },
      how,
    );
  }

  #summarize(call: KeptCall): CallSummary {
    const plain = call.summary(this.#processes.get(call.process)?.provider ?? '');
    const { address, failure } = plain;
    // Only an instance's key can be a secret, and only a failure's message.
    if (!failure && !address?.includes('"')) return plain;
    const { revision, mask } = this.secrets;
    const known = this.#maskedSummaries.get(plain);
    if (known?.revision === revision) return known.summary;
    const masked = {
      address: address && mask(address),
      failure: failure && { ...failure, message: mask(failure.message) },
    };
    const before = known?.summary ?? plain;
    const isSame = masked.address === before.address && masked.failure?.message === before.failure?.message;
    const summary = isSame ? before : { ...plain, ...masked };
    this.#maskedSummaries.set(plain, { revision, summary });
    return summary;
  }

  #intervalsOf(process: number): Interval[] {
    return this.#calls
      .filter((call) => call.process === process)
      .map(({ id, method, typeName, startedAt: start, duration = Infinity }) => ({
        id,
        method,
        typeName,
        start,
        end: start + duration,
      }));
  }

  #grow(bytes: number): void {
    this.#bytes += bytes;
    this.#changed();
    const fits = (count: number, share: number): boolean =>
      count <= this.#limits.calls * share && this.#bytes <= this.#limits.bytes * share;
    if (fits(this.#calls.length, 1)) return;
    let gone = 0;
    while (gone < this.#calls.length - 1 && !fits(this.#calls.length - gone, SHARE_KEPT))
      this.#bytes -= this.#calls[gone++]?.keptBytes ?? 0;
    this.#calls.splice(0, gone);
    this.dropped += gone;
    this.#forgetProcesses();
  }

  #forgetProcesses(): void {
    const firstCall = this.#calls[0]?.id ?? Infinity;
    for (const { id, isClosed, lastCall, lastEntry } of this.#processes.values()) {
      if (isClosed && lastCall < firstCall && (lastEntry?.id ?? 0) < this.#entries.firstId)
        this.#processes.delete(id);
    }
  }

  #changed(): void {
    if (this.#hasChanged) return;
    this.#hasChanged = true;
    setTimeout(() => {
      this.#hasChanged = false;
      for (const listener of this.#listeners) listener();
      this.#idle.schedule();
    }, BATCH_MS).unref();
  }

  /** Newest first. Says whether it is done. */
  #countFaults(hasTime: () => boolean): boolean {
    for (let at = this.#calls.length - 1; this.#isRead && at >= 0; at--) {
      const call = this.#calls[at];
      if (!call?.needsChecking) continue;
      const counts = countFaults(call, this.#processes.get(call.process)?.crash, this.#around);
      call.noteFaults(counts);
      if (counts.faults !== undefined) this.#changed();
      if (!hasTime()) return false;
    }
    return true;
  }
}
