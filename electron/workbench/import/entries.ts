import type { ImportRow } from '../../common/imports/row.ts';
import type { RowStatus } from '../../common/imports/status.ts';
import { MASK } from '../../plugin/secrets.ts';
import type { Examined, Examiner } from './examiner.ts';
import type { Entrant } from './members.ts';
import { type Finding, idText } from './results.ts';
import type { RowResult } from './types.ts';

export interface Entry {
  result: RowResult;
  /** While it is queued or running. */
  run?: AbortController;
  examined?: Examined & { readonly examiner: Examiner };
  /** It has been written into the workspace. */
  isDone: boolean;
}

const NOTHING_YET = {
  address: undefined,
  existingBlock: undefined,
  text: undefined,
  change: undefined,
  diagnostics: [],
};

const looksTheSame = (a: RowResult, b: Finding): boolean =>
  a.status === b.status &&
  a.address === b.address &&
  a.text === b.text &&
  a.shownId === b.shownId &&
  !a.existingBlock &&
  !b.existingBlock &&
  a.diagnostics.length === b.diagnostics.length;

/** The rows of a session, and how far each has come. */
export class Entries {
  /** Counts the changes that can alter another row's text or verdict. */
  revision = 0;
  private readonly all = new Map<number, Entry>();
  private readonly onRow: ((result: RowResult) => void) | undefined;
  private lastKey = 0;

  constructor(onRow: ((result: RowResult) => void) | undefined) {
    this.onRow = onRow;
  }

  pick(keys?: readonly number[]): Entry[] {
    return keys ? [...new Set(keys)].flatMap((key) => this.all.get(key) ?? []) : [...this.all.values()];
  }

  add(row: ImportRow): number {
    const key = ++this.lastKey;
    const result = {
      key,
      row,
      shownId: idText(row),
      status: 'waiting',
      selected: true,
      diagnostics: [],
    } as const;
    this.all.set(key, { result, isDone: false });
    return key;
  }

  show(entry: Entry, news: Partial<RowResult>): void {
    entry.result = { ...entry.result, ...news };
    try {
      this.onRow?.(entry.result);
    } catch (error) {
      // A listener's fault must not come between the files and the state.
      process.emitWarning(error instanceof Error ? error : String(error));
    }
  }

  reset(entry: Entry, row = entry.result.row): void {
    this.forget(entry);
    entry.isDone = false;
    const staysMasked = entry.result.shownId === MASK && idText(row) === idText(entry.result.row);
    this.show(entry, { ...NOTHING_YET, row, shownId: staysMasked ? MASK : idText(row), status: 'waiting' });
  }

  remove(entry: Entry): void {
    this.forget(entry);
    this.all.delete(entry.result.key);
  }

  select(entry: Entry, selected: boolean): void {
    if (entry.result.selected === selected) return;
    this.revision++;
    this.show(entry, { selected });
  }

  queue(entry: Entry): AbortController {
    entry.run = new AbortController();
    this.show(entry, { status: 'queued' });
    return entry.run;
  }

  cancel(entry: Entry): void {
    if (!entry.run) return;
    this.forget(entry);
    this.show(entry, { ...NOTHING_YET, status: 'cancelled' });
  }

  settle(entry: Entry, examined: Entry['examined'], finding: Finding): void {
    this.revision++;
    entry.examined = examined;
    if (finding.status !== 'running') entry.run = undefined;
    this.show(entry, { ...NOTHING_YET, ...finding });
  }

  /** Unless the row has changed while the verdicts were worked out. */
  conclude({ key, candidate }: Entrant, find: (row: ImportRow) => Finding): void {
    const entry = this.all.get(key);
    if (entry?.examined?.outcome !== candidate) return;
    entry.run = undefined;
    const finding = find(entry.result.row);
    if (!looksTheSame(entry.result, finding)) this.show(entry, finding);
  }

  finish(key: number, status: RowStatus, text: string | undefined): void {
    const entry = this.all.get(key);
    if (!entry) return;
    this.forget(entry);
    entry.isDone = true;
    this.show(entry, { status, text });
  }

  /** Those that were examined in an earlier state of the workspace. */
  outdated(current: Examiner): Entry[] {
    return this.pick().filter(({ examined }) => examined && examined.examiner !== current);
  }

  entrants(current: Examiner): Entrant[] {
    return this.pick().flatMap(({ result: { key, selected }, examined, run }) =>
      examined?.examiner === current && examined.outcome.kind === 'candidate'
        ? [{ key, selected, candidate: examined.outcome, signal: run?.signal }]
        : [],
    );
  }

  private forget(entry: Entry): void {
    this.revision++;
    entry.run?.abort();
    entry.run = undefined;
    entry.examined = undefined;
  }
}
