import { DiagnosticError, errorDiagnostic } from '../common/values/diagnostics.ts';
import { onAbort } from '../plugin/waiting.ts';

/** Stops waiting when the signal fires. The work itself goes on, since others may be waiting for it too. */
export function unlessAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = (): void =>
      reject(new DiagnosticError([errorDiagnostic('Cancelled', 'Nothing was changed.')]));
    if (signal?.aborted) cancel();
    void work.then(resolve, reject).finally(onAbort(signal, cancel));
  });
}
