/** What the next plan says about a row, or why there will be none. */
export type RowVerdict =
  | 'clean'
  | 'update'
  | 'replace'
  | 'invalid'
  | 'not-found'
  /** The object could not be read: the provider refused, crashed or took too long. */
  | 'failed'
  /** It is in state already. */
  | 'managed'
  /** An earlier row names the same object. */
  | 'duplicate'
  | 'cancelled';

/** A row is `imported` once it is in state, and `written` once an `import` block stands for it. */
export type RowStatus = 'waiting' | 'queued' | 'running' | RowVerdict | 'imported' | 'written';

export const STATUS_WORDS: Readonly<Record<RowStatus, string>> = {
  waiting: 'not checked',
  queued: 'queued',
  running: 'checking',
  clean: 'clean',
  update: 'would update',
  replace: 'would replace',
  invalid: 'invalid',
  'not-found': 'not found',
  failed: 'failed',
  managed: 'already in state',
  duplicate: 'duplicate',
  cancelled: 'cancelled',
  imported: 'imported',
  written: 'written',
};

export const isImportable = (status: RowStatus): boolean => status === 'clean' || status === 'update';

/** Not so a row whose object is in the workspace anyway, so that an import can be repeated. */
export const staysOut = (status: RowStatus): boolean =>
  !isImportable(status) && !['managed', 'duplicate', 'imported', 'written'].includes(status);
