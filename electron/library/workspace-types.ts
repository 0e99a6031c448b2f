import type { Diagnostic } from './error.ts';
import type { WithDiagnostics, CallOptions } from './provider-types.ts';
import type { AttributePath, Attributes, InputAttributes, Value } from './values.ts';

export interface OpenWorkspaceOptions {
  /** Folders to find providers in, in place of the usual search. */
  pluginDirs?: readonly string[];
  /** The whole environment, for providers and for `TF_VAR_` variables. `process.env` by default. */
  env?: Record<string, string | undefined>;
  /** Variable files, relative to the folder. */
  variableFiles?: readonly string[];
  /** Values of input variables. They win over every file. */
  variables?: InputAttributes;
  /** With `false`, the schema cache is neither read nor written. */
  cache?: boolean;
}

/** A replacement is two steps, a `delete` and a `create`. */
export interface Progress {
  address: string;
  /** The key of an old object that a replacement left behind. */
  deposed?: string;
  step: 'refresh' | 'import' | 'read' | 'create' | 'update' | 'delete' | 'forget';
  status: 'started' | 'finished' | 'failed';
}

interface RunOptions extends CallOptions {
  /** The most provider calls at a time. 10 by default. */
  parallelism?: number;
  onProgress?: (progress: Progress) => void;
}

export interface ApplyOptions extends RunOptions {}

export interface PlanOptions extends RunOptions {
  mode?: 'normal' | 'destroy' | 'refresh-only';
  /** Addresses to replace even if they have not changed. */
  replace?: readonly string[];
  /** Plans only these addresses, and what they depend on. */
  targets?: readonly string[];
}

export interface ResourceChange {
  address: string;
  /** The key of an old object that a replacement left behind. */
  deposed?: string;
  /** Where the object was before a `moved` block. */
  previousAddress?: string;
  importing: boolean;
  action:
    | 'no-op'
    | 'create'
    | 'read'
    | 'update'
    | 'delete-then-create'
    | 'create-then-delete'
    | 'delete'
    | 'forget';
  /** Null if the object does not exist. Secrets stand in clear. */
  before: Attributes | null;
  after: Attributes | null;
  /** Where either side holds a secret. */
  sensitivePaths: AttributePath[];
  /** The attributes that force a replacement. */
  replacePaths: AttributePath[];
}

export interface OutputChange {
  name: string;
  action: 'no-op' | 'create' | 'update' | 'delete';
  before: Value;
  after: Value;
  sensitive: boolean;
}

export interface Plan extends WithDiagnostics {
  hasChanges: boolean;
  /** In address order, with the unchanged objects. */
  changes: ResourceChange[];
  /** What was changed or deleted outside the workspace. */
  drift: ResourceChange[];
  outputChanges: OutputChange[];
}

export interface ApplyResult extends WithDiagnostics {
  /** A replacement counts as one added and one destroyed. */
  counts: { added: number; changed: number; destroyed: number; imported: number; forgotten: number };
  /** Secrets stand in clear. */
  outputs: Attributes;
  cancelled: boolean;
}

/** One object to import, by its id or by its identity. */
export type ImportRow = {
  type: string;
  /** Of its block. If that block exists and is empty, the object goes into it. One is made up by default. */
  name?: string;
  /** In place of `name`, for an instance or a block in a module. */
  address?: string;
  /** A provider configuration other than the default one: `aws.west`. */
  provider?: string;
} & ({ id: string } | { identity: InputAttributes });

export interface ImportOptions extends CallOptions {
  /** The most objects at a time. 10 by default. */
  parallelism?: number;
  /** Writes `import` blocks, and leaves the state alone. */
  configOnly?: boolean;
  /** Gives the verdicts, and writes nothing. */
  dryRun?: boolean;
}

export interface ImportRowResult extends WithDiagnostics {
  /** Only `clean` and `update` rows are imported. A `managed` one is in state already, and a `written` one has its `import` block. */
  verdict:
    'clean' | 'update' | 'replace' | 'invalid' | 'not-found' | 'failed' | 'managed' | 'written' | 'duplicate';
  address?: string;
  /** Its generated block, which names variables in place of secrets. */
  configuration?: string;
  /** What the next plan does with it. */
  change?: ResourceChange;
}

export interface ImportResult {
  /** One for each row, in their order. */
  rows: ImportRowResult[];
  /** The files that were written, or would be. */
  files: string[];
}

/** A folder of `.tf` files and its `terraform.tfstate`. Each call reads the files again. */
export interface Workspace {
  /** Configures no provider and reads nothing remote. Errors are in the answer. */
  validate(options?: CallOptions): Promise<{ diagnostics: Diagnostic[] }>;
  plan(options?: PlanOptions): Promise<Plan>;
  /**
   * Takes the very object that `plan` gave, once. If it fails or is cancelled part way, it saves what was done
   * and rejects with a `WorkbenchError` whose `result` is the `ApplyResult`.
   */
  apply(plan: Plan, options?: ApplyOptions): Promise<ApplyResult>;
  /** Generates configuration for existing objects and imports them. A row that stays out is no error. */
  import(rows: readonly ImportRow[], options?: ImportOptions): Promise<ImportResult>;
  /** Waits for running calls, and ends the providers. */
  close(): Promise<void>;
}
