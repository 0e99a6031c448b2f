import type { ReactNode } from 'react';
import { describeDiagnostic, type Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import { type Path, pathStartsWith, stepSelector } from '../../../electron/common/values/path.ts';
import { AllowPath } from '../allow-path.tsx';
import { useForm } from './form-context.ts';

/** A new block lacks all that is required, and a sentence under each field would bury the form. */
function shortened(problem: Diagnostic, path: Path): Diagnostic {
  const last = path.at(-1);
  const isMissing =
    last !== undefined && problem.detail === `The argument "${stepSelector(last)}" is required.`;
  return isMissing ? { ...problem, summary: 'Required', detail: '' } : problem;
}

/** What is wrong at or below a path, but for what the fields at the `inner` paths show themselves. */
export function useMessages(path: Path, inner: readonly Path[] = []): readonly Diagnostic[] {
  const { drafts, problems } = useForm();
  const isOwn = (found: Path): boolean =>
    pathStartsWith(found, path) && !inner.some((other) => pathStartsWith(found, other));
  const typed = drafts.filter((draft) => isOwn(draft.path));
  // What the provider says of the last valid text would only confuse.
  if (typed.length > 0)
    return typed
      .filter(({ secret }) => !secret)
      .map(({ message }) => ({ severity: 'error', summary: message, detail: '' }));
  return problems.filter((problem) => isOwn(problem.path)).map((problem) => shortened(problem, path));
}

/** Without its place, which the field shows. */
export const messageText = (message: Diagnostic): string =>
  describeDiagnostic({ ...message, range: undefined });

export function Messages({ id, messages }: { id?: string; messages: readonly Diagnostic[] }): ReactNode {
  if (messages.length === 0) return undefined;
  return (
    <div id={id} className="field-messages" aria-live="polite">
      {messages.map((message, index) => (
        <p key={index} className={message.severity}>
          {messageText(message)} <AllowPath diagnostic={message} variant="link" />
        </p>
      ))}
    </div>
  );
}
