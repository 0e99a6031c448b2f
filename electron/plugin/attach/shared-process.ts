// An attached process stands in for all those that a run would start, and knows only the settings it was given last.
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { type Diagnostic, DiagnosticError, errorDiagnostic, fail } from '../../common/values/diagnostics.ts';
import { cancellation, onAbort } from '../waiting.ts';

/** After such a pause another client, such as OpenTofu in a terminal, may have configured the process. */
const TRUSTED_PAUSE_MS = 5000;

export interface Settings {
  /** Equal for equal settings. */
  readonly content: unknown;
  /** Configures the process with them, and gives the errors. */
  readonly send: () => Promise<readonly Diagnostic[]>;
}

/** One user of the process, who takes it for a process of its own. */
export interface Tenant {
  /** Set once it has configured the process with success. */
  settings?: Settings;
  /** How often it has asked for its calls to be stopped. */
  stops: number;
  readonly sendStop: () => Promise<unknown>;
}

/** A `local` call only computes. A `cleanup` reaches the remote system too, and is made even after a stop. */
export type Reach = 'local' | 'remote' | 'cleanup';

export type Release = () => void;

interface Ticket {
  readonly tenant: Tenant;
  readonly isStopped: () => boolean;
  /** Throws if the call is no longer wanted. */
  readonly check: () => void;
}

/** Lets calls through only while the process has their tenant's settings, in the order in which they came. */
export class SharedProcess {
  readonly tenants = new Set<Tenant>();
  readonly #inTurn = pLimit(1);
  readonly #running = new Map<Ticket, { readonly isCertain: boolean }>();
  #onDrained: (() => void) | undefined;
  #stopping: Promise<unknown> | undefined;
  #current: Settings | undefined;
  #wasConfigured = false;
  /** When the process was last known to have the current settings. */
  #certainAt = 0;

  /** Whether others rely on settings that differ from this tenant's. */
  hasRivals({ settings }: Tenant): boolean {
    return [...this.tenants].some(
      (other) => other.settings && !isDeepStrictEqual(other.settings.content, settings?.content),
    );
  }

  /** For a call that replaces or ends the process's settings. No call that depends on them runs meanwhile. */
  alone<Result>(
    tenant: Tenant,
    signal: AbortSignal | undefined,
    send: () => Promise<Result>,
    settingsAfter?: (result: Result) => Settings | undefined,
  ): Promise<Result> {
    return this.#turn(tenant, 'remote', signal, async (ticket) => {
      let result!: Result;
      await this.#configuring(ticket, async () => {
        if (settingsAfter) tenant.settings = undefined;
        result = await send();
        return settingsAfter && (tenant.settings = settingsAfter(result));
      });
      return result;
    });
  }

  /** Settles once a call may be sent. Release it when the call has ended. */
  admit(tenant: Tenant, reach: Reach, signal: AbortSignal | undefined): Promise<Release> {
    let release: Release | undefined;
    const turn = this.#turn(tenant, reach, signal, async (ticket) => {
      const { settings } = tenant;
      if (!settings && this.#wasConfigured && reach !== 'local')
        fail(
          'The provider is not configured for this call',
          'The attached process would use the settings that something else gave it. Configure it first.',
        );
      await this.#stopping;
      if (settings && !(this.#has(settings) && (reach === 'local' || this.#isCertain)))
        await this.#configuring(ticket, () => this.#restore(settings));
      ticket.check();
      return (release = this.#enter(ticket, this.#isCertain));
    });
    // The caller may give up in the moment that it is let in.
    turn.catch(() => release?.());
    return turn;
  }

  /** Stop ends every call in the process, so it is sent only once all that run belong to those who asked for it. */
  stop(tenant: Tenant): void {
    tenant.stops++;
    this.#stopIfAgreed();
  }

  get #isCertain(): boolean {
    return (
      Date.now() - this.#certainAt < TRUSTED_PAUSE_MS ||
      [...this.#running.values()].some(({ isCertain }) => isCertain)
    );
  }

  #has(settings: Settings): boolean {
    const current = this.#current;
    return current === settings || (!!current && isDeepStrictEqual(current.content, settings.content));
  }

  async #restore(settings: Settings): Promise<Settings> {
    const errors = await settings.send();
    if (errors.length === 0) return settings;
    const detail =
      'The attached process refused them when they were sent again. The call was not made, since it could have gone to another account.';
    throw new DiagnosticError([errorDiagnostic('Cannot restore the provider’s settings', detail), ...errors]);
  }

  async #configuring(ticket: Ticket, work: () => Promise<Settings | undefined>): Promise<void> {
    if (this.#running.size > 0) await new Promise<void>((resolve) => (this.#onDrained = resolve));
    await this.#stopping;
    this.#stopping = undefined;
    ticket.check();
    [this.#current, this.#wasConfigured] = [undefined, true];
    const release = this.#enter(ticket, true);
    try {
      const settings = await work();
      if (!ticket.isStopped()) this.#current = settings;
    } finally {
      release();
    }
  }

  #enter(ticket: Ticket, isCertain: boolean): Release {
    this.#running.set(ticket, { isCertain });
    return () => {
      this.#running.delete(ticket);
      if (isCertain) this.#certainAt = Date.now();
      this.#stopIfAgreed();
      if (this.#running.size === 0) this.#onDrained?.();
    };
  }

  #stopIfAgreed(): void {
    const tickets = [...this.#running.keys()];
    const [first] = tickets;
    if (!first || this.#stopping || !tickets.every(({ isStopped }) => isStopped())) return;
    // It also cancels what the provider set up when it was configured.
    this.#current = undefined;
    this.#stopping = first.tenant.sendStop().catch(() => undefined);
  }

  /** A caller that gives up does not wait for its turn, which a breakpoint may put off for good. */
  #turn<Result>(
    tenant: Tenant,
    reach: Reach,
    signal: AbortSignal | undefined,
    work: (ticket: Ticket) => Promise<Result>,
  ): Promise<Result> {
    const { stops } = tenant;
    const isStopped = (): boolean => reach !== 'cleanup' && tenant.stops !== stops;
    const check = (): void => {
      if (signal?.aborted) throw cancellation('The call', signal);
      if (isStopped()) fail('Cancelled', 'The provider was stopped before the call was sent.');
    };
    return new Promise((resolve, reject) => {
      check();
      const stopListening = onAbort(signal, () => signal && reject(cancellation('The call', signal)));
      void this.#inTurn(async () => {
        check();
        return work({ tenant, isStopped, check });
      })
        .then(resolve, reject)
        .finally(stopListening);
    });
  }
}
