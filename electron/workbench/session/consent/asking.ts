import type { Operation } from '../../../common/calls/call.ts';
import { createQueue } from '../../../workspace/queue.ts';
import { currentOperation } from '../../calls/operations.ts';
import type { Ask, Desktop } from '../desktop.ts';

/**
 * Asks one question at a time. An operation, such as an apply, that was declined one asks no other: the window
 * takes no click while a question is open, so the user could not cancel it. `closing` declines them all.
 */
export function askingInTurn(desktop: Pick<Desktop, 'ask'>, closing: AbortSignal): Ask {
  const inTurn = createQueue();
  const declined = new WeakSet<Operation>();
  return (question) => {
    const operation = currentOperation();
    return inTurn(async () => {
      if (closing.aborted || (operation && declined.has(operation))) return undefined;
      const consent = await desktop.ask(question, closing);
      if (operation && !consent) declined.add(operation);
      return consent;
    });
  };
}
