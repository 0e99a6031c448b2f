import { DiagnosticError, errorDiagnostic } from '../common/values/diagnostics.ts';

/** Leaves no timer behind to keep the process alive. */
export function settlesWithin(promise: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    promise.then(settled, settled);
  });
}

// One signal often covers hundreds of calls, and Node warns of a leak from the eleventh listener.
const waiting = new WeakMap<AbortSignal, Set<() => void>>();

/** For a signal that is not yet aborted. The result stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (!signal) return () => undefined;
  const listeners = waiting.get(signal) ?? new Set();
  if (!waiting.has(signal)) {
    waiting.set(signal, listeners);
    signal.addEventListener('abort', () => listeners.forEach((each) => each()), { once: true });
  }
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Stops waiting when the signal fires. The work itself goes on, since others may be waiting for it too. */
export function untilAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
  failure: (signal: AbortSignal) => Error,
): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(failure(signal));
    if (signal.aborted) cancel();
    void work.then(resolve, reject).finally(onAbort(signal, cancel));
  });
}

export function cancellation(what: string, signal: AbortSignal): DiagnosticError {
  return new DiagnosticError([errorDiagnostic('Cancelled', `${what} was cancelled.`)], {
    cause: signal.reason,
  });
}
