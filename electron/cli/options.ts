import type { ExportFormat } from '../common/schema/export-formats.ts';

/** From `--var` or `--var-file`. */
export type VariableArgument = { readonly name: string; readonly text: string } | { readonly file: string };

export interface CommonOptions {
  readonly pluginDir?: readonly string[];
  /** False with `--no-cache`. */
  readonly cache?: boolean;
}

export interface SchemaOptions extends CommonOptions {
  readonly type?: string;
  readonly format?: ExportFormat;
  readonly json?: boolean;
}

export interface WorkspaceOptions extends CommonOptions {
  /** In the order given, since later ones win. */
  readonly variables?: readonly VariableArgument[];
  readonly parallelism?: number;
  /** The file to save the calls in. */
  readonly record?: string;
  readonly withSecrets?: boolean;
  readonly json?: boolean;
}

export interface PlanOptions extends WorkspaceOptions {
  readonly destroy?: boolean;
  readonly refreshOnly?: boolean;
  readonly replace?: readonly string[];
  readonly target?: readonly string[];
  readonly detailedExitcode?: boolean;
}

export interface ApplyOptions extends PlanOptions {
  readonly autoApprove?: boolean;
}
