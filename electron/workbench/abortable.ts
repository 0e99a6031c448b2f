import { DiagnosticError, errorDiagnostic } from '../common/values/diagnostics.ts';
import { untilAborted } from '../plugin/waiting.ts';

/** For work that changes nothing, and may go on after the signal has fired. */
export const unlessAborted = <Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> =>
  untilAborted(
    work,
    signal,
    () => new DiagnosticError([errorDiagnostic('Cancelled', 'Nothing was changed.')]),
  );
