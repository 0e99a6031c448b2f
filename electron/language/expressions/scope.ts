import type { SourceRange } from '../../common/values/diagnostics.ts';
import type { Path } from '../../common/values/path.ts';
import type { Value } from '../../common/values/value.ts';
import type { FunctionContext, FunctionDefinition } from '../functions/definition.ts';

/** A name that the expression does not bind itself, with the attributes and literal indexes that follow it. */
export interface Reference {
  readonly root: string;
  readonly steps: Path;
  readonly range: SourceRange;
}

export interface Resolved {
  readonly value: Value;
  /** How many of the reference's steps it took to reach the value. The evaluator takes the rest. */
  readonly consumed: number;
}

export interface Scope {
  /** Throws `DiagnosticError` if the reference names nothing. */
  resolve(reference: Reference): Resolved;
  /** Finds `provider::NAME::FUNCTION`. Throws `DiagnosticError` if there is none. */
  providerFunction?(name: string, range: SourceRange): FunctionDefinition;
  /** Absent where functions may not be called. */
  readonly functions?: FunctionContext;
}
