import { type ReactNode, useEffect, useState } from 'react';
import type { Diagnostic } from '../../electron/common/values/diagnostics.ts';
import { askForPath } from '../stores/consent.ts';
import { Button } from './buttons.tsx';

/** Several buttons on screen may stand for one path. Later ones ask anew, since it may have been withdrawn. */
const listeners = new Set<(ticket: number) => void>();

async function allow(ticket: number): Promise<void> {
  if (await askForPath(ticket)) for (const listener of listeners) listener(ticket);
}

/** The button that had the keyboard has gone. */
function keepKeyboard(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}

/** Shows only for a diagnostic about a path outside the workspace. */
export function AllowPath({
  diagnostic: { ticket },
  variant,
}: {
  diagnostic: Diagnostic;
  variant?: 'link';
}): ReactNode {
  const [allowed, setAllowed] = useState<number>();
  useEffect(() => {
    const listener = (given: number): void => {
      if (given === ticket) setAllowed(given);
    };
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [ticket]);
  if (ticket === undefined) return undefined;
  // The error of a plan, a try-out or an import stays until that is run again.
  if (allowed === ticket)
    return (
      <strong ref={keepKeyboard} className="tone-create" role="status" tabIndex={-1}>
        Allowed. Try again.
      </strong>
    );
  return (
    <Button variant={variant} onPress={() => allow(ticket)}>
      Allow…
    </Button>
  );
}
