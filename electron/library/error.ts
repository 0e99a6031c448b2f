import type { AttributePath, Attributes } from './values.ts';
import type { ApplyResult } from './workspace-types.ts';

export interface Diagnostic {
  severity: 'error' | 'warning';
  summary: string;
  detail: string;
  /** The attribute that it is about. For a function, the position of the argument. */
  path?: AttributePath;
  /** In a workspace, the block that it is about: `random_pet.name`. */
  address?: string;
  /** In a workspace, where that is written. Lines and columns count from 1. */
  location?: { file: string; line: number; column: number };
}

/** Any call's response, naming the fields that a caller must keep after a failed apply. */
type FailedResponse = {
  readonly [field: string]: unknown;
  readonly newState?: Attributes | null;
  readonly private?: Uint8Array;
  readonly newIdentity?: Attributes | null;
} & Partial<ApplyResult>;

function describe({ summary, detail, location }: Diagnostic): string {
  const where = location ? `${location.file}:${location.line}:${location.column}: ` : '';
  return where + [summary, detail].filter(Boolean).join(': ');
}

/** A failure caused by the input or by a provider. */
export class WorkbenchError extends Error {
  override readonly name = 'WorkbenchError';
  readonly diagnostics: Diagnostic[];
  readonly #result: FailedResponse | undefined;

  constructor(diagnostics: Diagnostic[], result?: object) {
    super(
      diagnostics
        .filter(({ severity }) => severity === 'error')
        .map(describe)
        .join('\n'),
    );
    this.diagnostics = diagnostics;
    this.#result = result as FailedResponse | undefined;
  }

  /**
   * What the call would have returned, if an answer came: a failed apply may still have made an object.
   * It may hold secrets, so it does not show when the error is logged.
   */
  get result(): FailedResponse | undefined {
    return this.#result;
  }
}
