import { DiagnosticError, errorDiagnostic } from '../common/values/diagnostics.ts';

/** The provider is older than the call. Some callers have another way. */
export class UnsupportedCallError extends DiagnosticError {
  constructor(detail: string) {
    super([errorDiagnostic('Unsupported call', detail)]);
  }
}

/** Undefined if the provider lacks the call. */
export function ifSupported<Result>(call: Promise<Result>): Promise<Result | undefined> {
  return call.catch((error: unknown) => {
    if (error instanceof UnsupportedCallError) return undefined;
    throw error;
  });
}
