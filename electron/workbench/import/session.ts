import pLimit, { type LimitFunction } from 'p-limit';
import { formatAddress } from '../../common/addresses/resource.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import type { RowStatus } from '../../common/imports/status.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { storedOf } from '../../engine/lifecycle/objects.ts';
import { inSlices } from '../../engine/pace.ts';
import { DEFAULT_PARALLELISM } from '../../engine/walk/walk.ts';
import { onAbort } from '../../plugin/waiting.ts';
import type { StateEdit } from '../../state/model.ts';
import { createQueue } from '../../workspace/queue.ts';
import { unlessAborted } from '../abortable.ts';
import { changeSince, commitWriting, type ImportHost, planWriting } from './commit.ts';
import { Composer, type Composition } from './compose.ts';
import { type Entry, Entries } from './entries.ts';
import { Examiner } from './examiner.ts';
import { isTaken, type Piece } from './pieces.ts';
import { finalFinding, firstFinding } from './results.ts';
import type { ImportMode, ImportOptions, ImportSession, ImportSummary, RowResult } from './types.ts';

const DEFAULT_TIMEOUT = 120_000;

/** The workspace as it was at one moment. */
interface Basis {
  readonly examiner: Examiner;
  readonly composer: Composer;
}

export class Importing implements ImportSession {
  private readonly host: ImportHost;
  private readonly options: ImportOptions;
  private readonly entries: Entries;
  private readonly limit: LimitFunction;
  /** For whatever looks at all rows, or replaces the basis. */
  private readonly inTurn = createQueue();
  private readonly closing = new AbortController();
  private mode: ImportMode;
  private basis: Basis | undefined;
  private composed: { readonly revision: number; readonly composition: Composition } | undefined;
  private examining = 0;

  constructor(host: ImportHost, options: ImportOptions) {
    this.host = host;
    this.options = options;
    this.mode = options.mode ?? 'state';
    this.entries = new Entries(options.onRow);
    this.limit = pLimit(options.parallelism ?? DEFAULT_PARALLELISM);
  }

  rows(): RowResult[] {
    return this.entries.pick().map(({ result }) => result);
  }

  row(key: number): RowResult | undefined {
    return this.entries.pick([key])[0]?.result;
  }

  add(rows: readonly ImportRow[]): number[] {
    return rows.map((row) => this.entries.add(row));
  }

  replace(key: number, row: ImportRow): void {
    for (const entry of this.entries.pick([key])) this.entries.reset(entry, row);
  }

  remove(keys: readonly number[]): Promise<void> {
    for (const entry of this.entries.pick(keys)) this.entries.remove(entry);
    return this.update([]);
  }

  select(keys: readonly number[], selected: boolean): Promise<void> {
    for (const entry of this.entries.pick(keys)) this.entries.select(entry, selected);
    return this.update([]);
  }

  setMode(mode: ImportMode): Promise<void> {
    this.mode = mode;
    this.composed = undefined;
    return this.update([]);
  }

  check({ keys, signal }: Parameters<ImportSession['check']>[0] = {}): Promise<void> {
    const due = this.entries
      .pick(keys)
      .filter(({ result, isDone }) => !isDone && (keys || result.status === 'waiting'));
    for (const entry of keys ? due : []) this.entries.reset(entry);
    return this.update(due, signal);
  }

  cancel(keys?: readonly number[]): void {
    for (const entry of this.entries.pick(keys)) this.entries.cancel(entry);
  }

  preview(): Promise<ImportSummary> {
    return this.inTurn(async () => {
      if (!this.basis) return { files: [], keys: [], blocks: 0, secrets: 0 };
      const pieces = this.takenPieces(await this.compose(this.basis));
      return (await planWriting(this.host, this.basis.examiner.access, pieces, this.mode === 'state'))
        .summary;
    });
  }

  commit(): Promise<ImportSummary> {
    return this.write(async (composition) => {
      if (this.entries.pick().some(({ run }) => run))
        fail('Rows are still being checked', 'Wait for them, or cancel them.');
      const pieces = this.takenPieces(composition);
      if (this.mode === 'config-only') return { pieces };
      const edits: StateEdit[] = [];
      await inSlices(pieces, (piece) => {
        const { schema } = piece.member.candidate.placement.provider.provider;
        edits.push({ kind: 'put', object: storedOf(composition.stored(piece), schema) });
      });
      return { pieces, edits };
    });
  }

  async writeForEditing(key: number): Promise<ImportSummary & { readonly address: string }> {
    await this.update([]);
    let address = '';
    const summary = await this.write((composition) => {
      const piece =
        composition.alone(key) ??
        fail(
          'There is nothing to edit',
          'Only a row whose object was read, and is not in the workspace yet, has a block.',
        );
      const { member } = piece;
      if (member.candidate.found.hasCompanions)
        fail('No import block can stand for it', 'The provider gives several objects for it.');
      if (member.isMisplaced) fail('The row cannot go there', member.diagnostics.at(-1)?.detail);
      address = formatAddress(member.address);
      return { pieces: [piece] };
    });
    return { ...summary, address };
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.cancel();
    await this.inTurn(async () => this.basis?.examiner.access.close());
    this.host.onClosed();
  }

  private takenPieces({ members, pieces }: Composition): Piece[] {
    const adds = ({ importBlock }: Piece): boolean => this.mode === 'state' || importBlock !== undefined;
    return members
      .filter(isTaken)
      .flatMap(({ key }) => pieces.get(key) ?? [])
      .filter(adds);
  }

  private write(choose: (composition: Composition) => Promise<Chosen> | Chosen): Promise<ImportSummary> {
    return this.host.track(() =>
      this.inTurn(async () => {
        if (this.closing.signal.aborted) fail('The import is closed');
        const basis = this.basis ?? fail('Nothing has been checked', 'Check the rows first.');
        const { access } = basis.examiner;
        const { pieces, edits } = await choose(await this.compose(basis));
        const writing = await planWriting(this.host, access, pieces, edits !== undefined);
        if (pieces.length > 0) await commitWriting(this.host, access, writing, edits);
        const status: RowStatus = edits ? 'imported' : 'written';
        for (const piece of pieces) this.entries.finish(piece.member.key, status, piece.block);
        return writing.summary;
      }),
    );
  }

  /** Examines these rows, and those that were examined in a workspace that has changed since. */
  private async update(due: readonly Entry[], signal?: AbortSignal): Promise<void> {
    if (this.closing.signal.aborted) fail('The import is closed');
    const runs = new Map(due.map((entry) => [entry, this.entries.queue(entry)]));
    if (runs.size === 0 && !this.basis) return;
    const cancel = (): void => runs.forEach((run, entry) => entry.run === run && this.entries.cancel(entry));
    if (signal?.aborted) return cancel();
    const stopListening = onAbort(signal, cancel);
    try {
      const basis = await this.inTurn(async () => {
        const current = await this.currentBasis(signal);
        for (const entry of this.entries.outdated(current.examiner))
          runs.set(entry, this.entries.queue(entry));
        this.examining++;
        return current;
      });
      await Promise.all(
        [...runs].map(([entry, run]) => this.limit(() => this.examine(entry, run, basis.examiner))),
      ).finally(() => this.examining--);
      await this.inTurn(() => this.compose(this.basis ?? basis));
      if (this.examining === 0) basis.examiner.providers.rest();
    } catch (error) {
      for (const [entry, run] of runs) if (entry.run === run) this.entries.reset(entry);
      if (!signal?.aborted && !this.closing.signal.aborted) throw error;
    } finally {
      stopListening();
    }
  }

  /** It is never replaced under running rows. */
  private async currentBasis(signal: AbortSignal | undefined): Promise<Basis> {
    const { basis, host, options } = this;
    if (basis && (this.examining > 0 || (await changeSince(host, basis.examiner.access)) === undefined))
      return basis;
    const opening = host.access();
    const access = await unlessAborted(
      opening,
      AbortSignal.any([this.closing.signal, ...(signal ? [signal] : [])]),
    ).catch((error: unknown) => {
      opening.then((late) => late.close()).catch(() => undefined);
      throw error;
    });
    await basis?.examiner.access.close();
    const examiner = new Examiner(access, options.timeout ?? DEFAULT_TIMEOUT);
    this.basis = { examiner, composer: new Composer(examiner, options.parallelism, this.closing.signal) };
    this.composed = undefined;
    return this.basis;
  }

  private async examine(entry: Entry, run: AbortController, examiner: Examiner): Promise<void> {
    if (entry.run !== run) return;
    this.entries.show(entry, { status: 'running' });
    const { row } = entry.result;
    const examined = await examiner.examine(row, entry.examined?.reading, run.signal);
    if (entry.run === run) this.entries.settle(entry, { ...examined, examiner }, firstFinding(row, examined));
  }

  private async compose({ composer, examiner }: Basis): Promise<Composition> {
    const { entries, mode } = this;
    const { revision } = entries;
    if (this.composed?.revision === revision) return this.composed.composition;
    const composition = await composer.compose(entries.entrants(examiner), mode);
    await inSlices(composition.members, (member) =>
      entries.conclude(member, (row) => finalFinding(row, member, composition.pieces.get(member.key), mode)),
    );
    if (mode === this.mode) this.composed = { revision, composition };
    return composition;
  }
}

interface Chosen {
  readonly pieces: readonly Piece[];
  /** Absent if the state is left alone. */
  readonly edits?: readonly StateEdit[];
}
