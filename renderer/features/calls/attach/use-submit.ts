import { type SyntheticEvent, useState } from 'react';
import { type Diagnostic, diagnosticsOf } from '../../../../electron/common/values/diagnostics.ts';

interface Submission {
  readonly isRunning: boolean;
  readonly failure: readonly Diagnostic[];
  readonly submit: (work: () => Promise<unknown>, event?: SyntheticEvent) => void;
}

/** A failure stays in the dialog. */
export function useSubmit(): Submission {
  const [failure, setFailure] = useState<readonly Diagnostic[]>([]);
  const [isRunning, setRunning] = useState(false);
  const submit: Submission['submit'] = (work, event) => {
    event?.preventDefault();
    if (isRunning) return;
    setRunning(true);
    setFailure([]);
    void work()
      .catch((error: unknown) => setFailure(diagnosticsOf(error)))
      .finally(() => setRunning(false));
  };
  return { isRunning, failure, submit };
}
