// How results and failures reach the library's callers.
import { type Diagnostic as InnerDiagnostic, DiagnosticError } from '../common/values/diagnostics.ts';
import { stepSelector } from '../common/values/path.ts';
import { checkFields, type Expected } from './arguments.ts';
import { type Diagnostic, WorkbenchError } from './error.ts';
import type { CallOptions } from './provider-types.ts';

export function plainDiagnostics(diagnostics: readonly InnerDiagnostic[]): Diagnostic[] {
  return diagnostics.map(({ severity, summary, detail, path, address, range }) => ({
    severity,
    summary,
    detail,
    ...(path && path.length > 0 && { path: path.map(stepSelector) }),
    ...(address !== undefined && { address }),
    ...(range && { location: { file: range.file, line: range.start.line, column: range.start.column } }),
  }));
}

/** The fields with the answer's warnings, or a `WorkbenchError` that carries them if it has errors. */
export function succeeded<Fields extends object>(
  answer: { readonly diagnostics: readonly InnerDiagnostic[] },
  fields: Fields,
): Fields & { diagnostics: Diagnostic[] } {
  const result = { ...fields, diagnostics: plainDiagnostics(answer.diagnostics) };
  if (result.diagnostics.some(({ severity }) => severity === 'error'))
    throw new WorkbenchError(result.diagnostics, result);
  return result;
}

/** A cancelled call rejects with the signal's reason, as Node's own do. */
function publicError(error: unknown, signal: AbortSignal | undefined): unknown {
  if (!(error instanceof DiagnosticError)) return error;
  return signal?.aborted ? signal.reason : new WorkbenchError(plainDiagnostics(error.diagnostics));
}

const CALL_OPTIONS: Expected<CallOptions> = { signal: 'an AbortSignal' };

function begin(options: CallOptions | undefined, expected: Expected<object>): void {
  if (options !== undefined) checkFields('options', options, expected);
  options?.signal?.throwIfAborted();
}

/** Every public call runs through this, so that all check their options and fail alike. */
export async function reportingWith<Result>(
  expected: Expected<object>,
  options: (object & CallOptions) | undefined,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    begin(options, expected);
    return await work();
  } catch (error) {
    throw publicError(error, options?.signal);
  }
}

export function reporting<Result>(
  options: CallOptions | undefined,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  return reportingWith(CALL_OPTIONS, options, work);
}

export async function* reportingEach<Event>(
  options: CallOptions | undefined,
  work: () => AsyncIterable<Event>,
): AsyncGenerator<Event> {
  try {
    begin(options, CALL_OPTIONS);
    yield* work();
  } catch (error) {
    throw publicError(error, options?.signal);
  }
}
