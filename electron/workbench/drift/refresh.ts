import pLimit from 'p-limit';
import { formatProviderConfigAddress } from '../../common/addresses/provider.ts';
import { objectId } from '../../common/addresses/resource.ts';
import type { ConfigurationFailure, DriftCounts, DriftOutcome } from '../../common/contract/drift.ts';
import { markSensitiveAttributes } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  hasErrors,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { unmark } from '../../common/values/marks.ts';
import { Pace } from '../../engine/pace.ts';
import type { AvailableProvider } from '../../engine/providers.ts';
import { failureOf, Report } from '../../engine/walk/report.ts';
import type { Decoded } from '../../language/blocks/decode.ts';
import type { Secrets } from '../../plugin/secrets.ts';
import type { StoredObject } from '../../state/model.ts';
import { unlessAborted } from '../abortable.ts';
import type { Configuration } from './configurations.ts';
import { type Configured, type Reading, readObject } from './read-object.ts';
import { withCredentialsFlagged } from './settings-schema.ts';

/** Reads at once, for each configuration. */
const PARALLELISM = 10;
const CONFIGURATIONS_AT_ONCE = 4;
/** In a row, after which the other objects of the type are given up. */
const MOST_CRASHES = 3;
/** Fewer objects may well all be gone. */
const SUSPICIOUSLY_MANY = 3;

/** Decodes a configuration's settings. */
export type SettingsSource = (schema: BlockSchema) => Decoded;

export interface RefreshOptions {
  /** Undefined leaves the configuration's objects out. */
  readonly settingsOf: (configuration: Configuration) => SettingsSource | undefined;
  /** The state's objects that belong to no configuration. They count as not read. */
  readonly leftOut?: number;
  readonly signal: AbortSignal;
  readonly onProgress?: (counts: DriftCounts) => void;
}

/** Holds secrets. */
export interface DriftReport {
  readonly counts: DriftCounts;
  readonly cancelled: boolean;
  /** Of the objects that changed, vanished or failed by themselves. */
  readonly readings: ReadonlyMap<StoredObject, Reading>;
  readonly failures: readonly ConfigurationFailure[];
  readonly warnings: readonly Diagnostic[];
}

export interface ProviderHost {
  readonly providerOf: (configuration: Configuration) => Promise<AvailableProvider>;
  /** What is masked in logs and calls. */
  readonly secrets: Secrets;
}

class Refresh {
  readonly counts: Record<DriftOutcome, number>;
  readonly readings = new Map<StoredObject, Reading>();
  readonly failures: ConfigurationFailure[] = [];
  /** By their words, since many objects may share one. */
  readonly warnings = new Map<string, Diagnostic>();
  readonly #options: RefreshOptions;
  readonly #host: ProviderHost;
  readonly #pace = new Pace();

  constructor(total: number, host: ProviderHost, options: RefreshOptions) {
    this.counts = { changed: 0, vanished: 0, failed: 0, unchanged: 0, unread: total };
    this.#host = host;
    this.#options = options;
  }

  async run(configuration: Configuration): Promise<void> {
    const { name, objects } = configuration;
    const { settingsOf, signal } = this.#options;
    const source = settingsOf(configuration);
    if (!source || objects.length === 0) return;
    const left = new Set(objects);
    try {
      // A crash takes every running call with it. What was running is then read alone, to find the culprit.
      const crashes = new Map<string, number>();
      while (left.size > 0 && !signal.aborted) {
        const configured = await unlessAborted(this.#configure(configuration, source), signal);
        await this.#readAll(configured, left, crashes);
        await configured.process.close();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.failures.push({ name, count: left.size, diagnostics: failureOf(error) });
      this.#count('failed', left.size);
    }
    const isGone = (object: StoredObject): boolean => this.readings.get(object)?.outcome === 'vanished';
    if (objects.length >= SUSPICIOUSLY_MANY && objects.every(isGone)) {
      const detail =
        'Its settings may point at another account, region, server or folder than the state is about.';
      this.#warn([warningDiagnostic(`Every object of ${name} seems to be gone`, detail)]);
    }
  }

  async #configure(configuration: Configuration, source: SettingsSource): Promise<Configured> {
    const provider = await this.#host.providerOf(configuration);
    const { block } = provider.schema.provider;
    const { value, diagnostics } = source(block);
    if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
    const settings = markSensitiveAttributes(withCredentialsFlagged(block), value);
    const report = new Report();
    const { secrets } = this.#host;
    report.secrets = secrets;
    secrets.note(settings);
    const options = {
      signal: this.#options.signal,
      address: formatProviderConfigAddress(configuration.address),
    };
    const request = { config: unmark(settings) };
    const process = await provider.start();
    try {
      report.accept((await process.validateProviderConfig(request, options)).diagnostics, undefined);
      report.accept((await process.configure(request, options)).diagnostics, undefined);
    } catch (error) {
      await process.close();
      throw error;
    }
    this.#warn(report.diagnostics.map((warning) => ({ ...warning, address: configuration.name })));
    return { process, secrets };
  }

  /** Takes objects out of `left` until none is, or the process ends. `crashes` has the suspected types. */
  async #readAll(
    configured: Configured,
    left: Set<StoredObject>,
    crashes: Map<string, number>,
  ): Promise<void> {
    const { signal } = this.#options;
    const isAlive = (): boolean => configured.process.alive !== false;
    const read = async (object: StoredObject, isAlone: boolean): Promise<void> => {
      const { type } = object.address;
      const inARow = crashes.get(type) ?? 0;
      const reading = inARow < MOST_CRASHES ? await readObject(configured, object, signal) : givenUp(object);
      // A provider that was interrupted may have taken that for the object's absence.
      if (signal.aborted) return;
      const hasCrashed = reading.outcome === 'failed' && !isAlive();
      if (hasCrashed) crashes.set(type, inARow + Number(isAlone));
      else if (isAlone && inARow < MOST_CRASHES) crashes.set(type, 0);
      if (hasCrashed && !isAlone) return;
      left.delete(object);
      this.#record(object, reading);
    };
    const inTurn = async (objects: readonly StoredObject[], atOnce: number): Promise<void> => {
      const queue = objects.values();
      const work = async (): Promise<void> => {
        for (const object of queue) {
          await this.#pace.turn();
          // The first is tried even on a dead process, so that every round gets further.
          if (signal.aborted || (!isAlive() && object !== objects[0])) return;
          await read(object, atOnce === 1);
        }
      };
      await Promise.all(Array.from({ length: atOnce }, work));
    };
    const isSuspect = ({ address }: StoredObject): boolean => crashes.has(address.type);
    const trusted = [...left].filter((object) => !isSuspect(object));
    await (trusted.length > 0 ? inTurn(trusted, PARALLELISM) : inTurn([...left], 1));
  }

  #record(object: StoredObject, reading: Reading): void {
    if (reading.outcome === 'unchanged') this.#warn(reading.diagnostics);
    else this.readings.set(object, reading);
    this.#count(reading.outcome, 1);
  }

  #count(outcome: DriftOutcome, count: number): void {
    this.counts[outcome] += count;
    this.counts.unread -= count;
    this.#options.onProgress?.({ ...this.counts });
  }

  #warn(warnings: readonly Diagnostic[]): void {
    for (const warning of warnings) {
      const key = `${warning.summary}\n${warning.detail}`;
      if (!this.warnings.has(key)) this.warnings.set(key, warning);
    }
  }
}

function givenUp({ address, deposed }: StoredObject): Reading {
  const detail = `It crashed on ${MOST_CRASHES} objects of this type in a row, so this one was not tried.`;
  const subject = { address: objectId(address, deposed) };
  return {
    outcome: 'failed',
    diagnostics: [errorDiagnostic('The provider keeps crashing', detail, subject)],
  };
}

/** Reads every object, with one process for each configuration. The caller ends the processes that are left. */
export async function refreshAll(
  configurations: readonly Configuration[],
  host: ProviderHost,
  options: RefreshOptions,
): Promise<DriftReport> {
  const total = configurations.reduce((sum, { objects }) => sum + objects.length, options.leftOut ?? 0);
  const refresh = new Refresh(total, host, options);
  await pLimit(CONFIGURATIONS_AT_ONCE).map(configurations, (each) => refresh.run(each));
  const { counts, readings, failures, warnings } = refresh;
  return { counts, cancelled: options.signal.aborted, readings, failures, warnings: [...warnings.values()] };
}
