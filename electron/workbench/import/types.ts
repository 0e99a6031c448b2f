import type { ResourceChange } from '../../common/changes/plan.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import type { RowStatus } from '../../common/imports/status.ts';
import type { Diagnostic } from '../../common/values/diagnostics.ts';

/** With `config-only`, `import` blocks are written and the state is left alone. */
export type ImportMode = 'state' | 'config-only';

/** A new object whenever anything in it changes. Only `row` and `change` can hold secrets. */
export interface RowResult {
  readonly key: number;
  readonly row: ImportRow;
  /** The id, or the identity as JSON. It is masked once it turns out to hold a secret. */
  readonly shownId: string;
  readonly status: RowStatus;
  /** True until the user says otherwise. Only `clean` and `update` rows are imported. */
  readonly selected: boolean;
  /** Where the object goes. For `managed` and `duplicate`, where it already is or goes. */
  readonly address?: string;
  /** It goes into a block that is already written. */
  readonly existingBlock?: boolean;
  /** The new block. It names variables in place of secrets. */
  readonly text?: string;
  /** For `clean`, `update` and `replace`. Its values carry their sensitive marks. */
  readonly change?: ResourceChange;
  readonly diagnostics: readonly Diagnostic[];
}

/** A file that is new, or for `.gitignore`, gets more lines. No other is ever touched. */
export interface WrittenFile {
  readonly name: string;
  readonly kind: 'configuration' | 'secrets' | 'gitignore';
  /** Absent for secrets. */
  readonly text?: string;
}

/** What a commit would write, or wrote. */
export interface ImportSummary {
  readonly files: readonly WrittenFile[];
  /** Of the rows that are taken. */
  readonly keys: readonly number[];
  readonly blocks: number;
  readonly secrets: number;
}

export interface ImportOptions {
  readonly mode?: ImportMode;
  /** How many rows are worked on at once. */
  readonly parallelism?: number;
  /** How long one row may take, in milliseconds. */
  readonly timeout?: number;
  /** Called for every change of every row, so batch what it does. */
  readonly onRow?: (result: RowResult) => void;
}

/** One list of objects on its way into a workspace. The methods that return promises reject with `DiagnosticError`. */
export interface ImportSession {
  /** In the order in which they were added. */
  rows(): RowResult[];
  row(key: number): RowResult | undefined;
  /** At any time. They wait for `check`. Gives their keys. */
  add(rows: readonly ImportRow[]): number[];
  /** Stops the row, and makes it wait for `check` again, with a corrected id or name. */
  replace(key: number, row: ImportRow): void;
  /** Other rows' texts follow, since nothing refers to a row that stays out. */
  remove(keys: readonly number[]): Promise<void>;
  select(keys: readonly number[], selected: boolean): Promise<void>;
  setMode(mode: ImportMode): Promise<void>;
  /**
   * Gives the waiting rows their verdicts, or tries `keys` again. Calls may overlap. It takes in what changed in the
   * workspace, reading again only the objects whose provider settings differ. Names and texts come at its end.
   * Aborting cancels its rows, and is no failure.
   */
  check(options?: { readonly keys?: readonly number[]; readonly signal?: AbortSignal }): Promise<void>;
  /** Without keys, every queued or running row. */
  cancel(keys?: readonly number[]): void;
  preview(): Promise<ImportSummary>;
  /** Refuses while rows are running, or if files or state changed since the last `check`. The session stays usable. */
  commit(): Promise<ImportSummary>;
  /** Writes one row's block and an `import` block, whatever its verdict, provided that its object was read. */
  writeForEditing(key: number): Promise<ImportSummary & { readonly address: string }>;
  /** Cancels, and ends the providers. */
  close(): Promise<void>;
}
