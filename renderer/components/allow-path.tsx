import type { ReactNode } from 'react';
import type { Diagnostic } from '../../electron/common/values/diagnostics.ts';
import { askForPath } from '../stores/consent.ts';
import { Button } from './buttons.tsx';

/** Shows only for a diagnostic about a path outside the workspace. */
export function AllowPath({
  diagnostic: { ticket },
  variant,
}: {
  diagnostic: Diagnostic;
  variant?: 'link';
}): ReactNode {
  if (ticket === undefined) return undefined;
  return (
    <Button variant={variant} onPress={() => askForPath(ticket)}>
      Allow…
    </Button>
  );
}
