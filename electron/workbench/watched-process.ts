import { parseProviderConfigAddress } from '../common/addresses/provider.ts';
import type { LogEntry } from '../common/calls/call.ts';
import type { LogLine, ProcessView } from '../common/contract/launches.ts';
import type { Peer } from '../plugin/process/peer.ts';
import type { Provider } from '../plugin/provider.ts';
import type { CallLog } from './calls/call-log.ts';
import type { ProcessCapture, ProcessDetails } from './calls/process-capture.ts';

const SHOWN_LINES = 1000;
const SHOWN_LENGTH = 4000;
const ROUTINE_FIELD = /^(?:@caller|tf_(?:provider_addr|proto_version|mux_provider|req_id))$/;

function linesOf({ level, time, message, fields }: LogEntry): LogLine[] {
  const told = fields
    .filter(([name]) => !ROUTINE_FIELD.test(name))
    .map(([name, value]) => `${name}=${value}`);
  const texts = told.length > 0 ? [[message, ...told].join('  ')] : message.split('\n');
  return texts.map((text) => ({
    level,
    time,
    text: text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text,
  }));
}

/** What the window can learn about one provider process: its role, its use and its log. */
export class WatchedProcess {
  /** As `profileName` gives it. */
  readonly name: string;
  readonly tap: ProcessCapture;
  /** Set once it has been started. */
  process: Peer | undefined;
  /** Set once it has answered. */
  provider: Provider | undefined;
  isConfigured = false;
  wasIdle = false;
  readonly #calls: CallLog;

  constructor(calls: CallLog, details: ProcessDetails) {
    this.name = details.provider;
    this.tap = calls.open(details);
    this.#calls = calls;
  }

  get id(): number {
    return this.tap.id;
  }

  get hasEnded(): boolean {
    return this.process?.running === false;
  }

  /** Whether it is worth showing after its end. */
  get hasNews(): boolean {
    return this.tap.lastEntry !== undefined || this.#cause !== 'closed';
  }

  get #cause(): NonNullable<ProcessView['ending']>['cause'] {
    return this.wasIdle ? 'idle' : this.process?.wasDismissed ? 'closed' : 'crashed';
  }

  /** A second process may take the place of one that failed to start. */
  readonly follow = (process: Peer): void => {
    this.process = process;
    this.tap.isClosed = false;
    void process.exited.then(() => this.process === process && this.tap.close());
  };

  log(): LogLine[] {
    return this.#calls.entries(this.id).flatMap(linesOf).slice(-SHOWN_LINES);
  }

  view(isOperating: boolean, memory: number | undefined): ProcessView {
    return {
      id: this.id,
      provider: this.name,
      pid: this.process?.pid ?? 0,
      protocol: this.provider?.protocol,
      role: !this.isConfigured
        ? 'validation'
        : isOperating || !this.provider?.alive
          ? 'operation'
          : 'preview',
      alias: parseProviderConfigAddress(this.tap.configureCall?.address ?? '')?.alias,
      memory,
      logLines: this.#calls.countEntries(this.id),
      ending: this.process && this.hasEnded ? { cause: this.#cause, how: this.process.ending } : undefined,
    };
  }
}
