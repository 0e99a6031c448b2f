import path from 'node:path';
import { statOf } from '../../catalog/files.ts';
import type { Answer } from '../../common/contract/contract.ts';
import type {
  ImportMode,
  ImportRowDetails,
  ImportRowView,
  ImportStanding,
  KnownObject,
  RowsPreview,
  WritingView,
} from '../../common/contract/imports.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { ImportRow, RowsRead } from '../../common/imports/row.ts';
import type { RowStatus } from '../../common/imports/status.ts';
import { diagnosticsOf, fail } from '../../common/values/diagnostics.ts';
import type { ImportSession, RowResult } from '../import/types.ts';
import { KnownObjects, type StoredLookup, storedLookups } from './import-known.ts';
import { resultView, rowSubject, rowView, writingView } from './import-views.ts';
import { ImportWork } from './import-work.ts';
import type { OpenWorkspace } from './open-workspace.ts';
import { mapInSlices } from './subject-source.ts';

const BATCH_MILLISECONDS = 80;
/** The page goes through all rows for each batch, so a long list is told of less often. */
const ROWS_PER_MILLISECOND = 25;
const UNEXAMINED: ReadonlySet<RowStatus> = new Set(['waiting', 'cancelled', 'imported', 'written']);

/** A workspace's list of objects to import. It outlives the page, which hears of its changes in batches. */
export class ImportList {
  readonly #workspace: OpenWorkspace;
  readonly #session: ImportSession;
  readonly #work: ImportWork;
  readonly #stored: () => Promise<StoredLookup>;
  readonly #known = new Map<number, KnownObject | undefined>();
  readonly #revisions = new Map<number, number>();
  readonly #unsent = new Set<number>();
  #timer: NodeJS.Timeout | undefined;
  #standing: ImportStanding = { unread: [] };
  #mode: ImportMode = 'state';
  /** `import` blocks were written, and the other rows still have the verdicts that kept them out. */
  #isModeLeftOver = false;

  constructor(workspace: OpenWorkspace) {
    this.#workspace = workspace;
    this.#work = new ImportWork(workspace, (activity) => {
      this.#send();
      this.#stand({ activity });
    });
    this.#stored = storedLookups(workspace);
    this.#session = workspace.project.importing({ onRow: ({ key }) => this.#touch(key) });
    workspace.beforeClosing(() => this.#session.close());
  }

  view(): Answer<'importList'> {
    return { rows: this.#session.rows().map((result) => this.#viewOf(result)), standing: this.#standing };
  }

  /** What is in state or in the list now. */
  async known(): Promise<KnownObjects> {
    const known = new KnownObjects(await this.#stored());
    await mapInSlices(this.#session.rows(), ({ row }) => known.take(row));
    return known;
  }

  /** The addresses that rows have, or ask for. */
  addresses(): string[] {
    return this.#session
      .rows()
      .map(({ address, row }) => address ?? row.address ?? `${row.type}.${row.name}`);
  }

  async preview({ rows, unread }: RowsRead): Promise<RowsPreview> {
    const known = await this.known();
    return { rows: await mapInSlices(rows, (row) => ({ ...rowView(row), known: known.take(row) })), unread };
  }

  async add({ rows, unread }: RowsRead, source = ''): Promise<number[]> {
    const keys = this.#session.add(rows);
    for (const key of keys) this.#touch(key);
    // A file that was mended and added again no longer has its old faults.
    const others = this.#standing.unread.filter((row) => row.source !== source);
    this.#stand({ unread: [...others, ...unread.map((row) => ({ ...row, source }))] });
    await this.mark();
    return keys;
  }

  edit({ key, row }: Request<'editImportRow'>): Promise<void> {
    this.#work.checkNotWriting();
    const { object, line } = this.#result(key).row;
    const edited: ImportRow = { ...row, object: row.object ?? object, line };
    this.#session.replace(key, edited);
    return this.mark();
  }

  select({ keys, selected }: Request<'selectImportRows'>): Promise<void> {
    return this.#relinking(() => this.#session.select(keys, selected));
  }

  async remove(keys: readonly number[]): Promise<void> {
    await this.#relinking(() => {
      for (const key of keys) this.#touch(key);
      return this.#session.remove(keys);
    });
    await this.mark();
  }

  dismissUnread(): void {
    this.#stand({ unread: [] });
  }

  /** Marks the unchecked rows that seem to be in state, or to repeat an earlier one. */
  async mark(): Promise<void> {
    if (this.#session.rows().some(({ status }) => status === 'waiting')) {
      const known = new KnownObjects(await this.#stored());
      await mapInSlices(this.#session.rows(), ({ key, row }) => {
        const found = known.take(row);
        if (found?.note !== this.#known.get(key)?.note) this.#touch(key);
        this.#known.set(key, found);
      });
    }
    this.#send();
  }

  /** What keeps the check from starting becomes the list's failure. */
  check(keys: readonly number[]): Promise<void> {
    return this.#work.checking(keys.length, async (signal) => {
      this.#stand({ failure: undefined });
      await Promise.all([this.#session.check({ keys, signal }), this.#endLeftOverMode()]).catch(
        (error: unknown) => this.#stand({ failure: diagnosticsOf(error) }),
      );
    });
  }

  cancel(keys: readonly number[]): void {
    this.#session.cancel(keys);
    this.#send();
  }

  details(key: number): ImportRowDetails {
    const result = this.#session.row(key);
    const subjects = result?.change && new Map([['row', rowSubject(result.change)]]);
    return {
      configuration: result?.text,
      subject: subjects && { planId: this.#workspace.subjects.hold('import', subjects), key: 'row' },
      diagnostics: result?.diagnostics ?? [],
    };
  }

  previewWriting(mode: ImportMode): Promise<WritingView> {
    return this.#work.writing(async (signal) => {
      this.#isModeLeftOver = false;
      if (mode !== this.#mode) await this.#setMode(mode);
      await this.#catchUp(signal);
      const summary = await this.#session.preview();
      const { folder } = this.#workspace;
      const stateName = path.relative(
        folder,
        path.resolve(folder, (await this.#workspace.configuration()).statePath),
      );
      const present = new Set<string>();
      for (const name of [stateName, ...summary.files.map((file) => file.name)])
        if ((await statOf(path.resolve(folder, name)))?.size) present.add(name);
      return writingView(summary, mode, { stateName, present });
    });
  }

  /** The list shows the verdicts for an import into state, which those for `import` blocks may differ from. */
  async endPreview(): Promise<void> {
    if (this.#mode !== 'state' && !this.#isModeLeftOver) await this.#relinking(() => this.#setMode('state'));
  }

  commit(): Promise<number> {
    return this.#writing(async () => {
      const { keys } = await this.#session.commit();
      // To judge them anew now would hold up the plan that comes next.
      this.#isModeLeftOver = this.#mode !== 'state';
      return keys.length;
    });
  }

  writeRow(key: number): Promise<string> {
    return this.#writing(async (signal) => {
      await this.#endLeftOverMode();
      await this.#catchUp(signal);
      return (await this.#session.writeForEditing(key)).address;
    });
  }

  /** Takes in what has changed in the workspace since the last check, and reads no new row. */
  #catchUp(signal: AbortSignal): Promise<void> {
    return this.#session.check({ keys: [], signal });
  }

  /** Even a write that failed may have left files. */
  #writing<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.#work.writing((signal) => work(signal).finally(() => this.#workspace.noteChange()));
  }

  #setMode(mode: ImportMode): Promise<void> {
    this.#mode = mode;
    return this.#session.setMode(mode);
  }

  async #endLeftOverMode(): Promise<void> {
    if (!this.#isModeLeftOver) return;
    this.#isModeLeftOver = false;
    await this.#setMode('state');
  }

  /** For a change after which the checked rows are linked anew, which their providers have to confirm. */
  async #relinking(change: () => Promise<void>): Promise<void> {
    this.#work.checkNotWriting();
    const hasChecked = this.#session.rows().some(({ status }) => !UNEXAMINED.has(status));
    const work = async (): Promise<void> => {
      await Promise.all([change(), this.#endLeftOverMode()]);
    };
    await (hasChecked ? this.#work.checking(0, work) : work());
    this.#send();
  }

  #result(key: number): RowResult {
    return this.#session.row(key) ?? fail('That row is no longer in the list');
  }

  #viewOf(result: RowResult): ImportRowView {
    return resultView(result, this.#known.get(result.key), this.#revisions.get(result.key) ?? 0);
  }

  #stand(changed: Partial<ImportStanding>): void {
    this.#standing = { ...this.#standing, ...changed };
    this.#workspace.emit({ kind: 'import-standing', standing: this.#standing });
  }

  #touch(key: number): void {
    this.#revisions.set(key, (this.#revisions.get(key) ?? 0) + 1);
    this.#unsent.add(key);
    this.#timer ??= setTimeout(
      () => this.#send(),
      BATCH_MILLISECONDS + this.#revisions.size / ROWS_PER_MILLISECOND,
    );
  }

  #send(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unsent.size === 0) return;
    const [changed, removed]: [ImportRowView[], number[]] = [[], []];
    for (const key of this.#unsent) {
      const result = this.#session.row(key);
      if (result) changed.push(this.#viewOf(result));
      else {
        removed.push(key);
        this.#known.delete(key);
        this.#revisions.delete(key);
      }
    }
    this.#unsent.clear();
    this.#workspace.emit({ kind: 'import-rows', changed, removed });
  }
}
