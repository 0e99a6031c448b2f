// Which piece of work a call belongs to. Processes are shared, so only the caller's context can tell.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Operation, OperationKind } from '../../common/calls/call.ts';
import type { Method } from '../../common/calls/methods.ts';

const VALIDATION: Operation = { id: -1, kind: 'validation' };
const OTHER: Operation = { id: 0, kind: 'other' };

const current = new AsyncLocalStorage<Operation>();
let count = 0;

export function newOperation(kind: OperationKind, label?: string): Operation {
  return { id: ++count, kind, ...(label !== undefined && { label }) };
}

/** Every call that the work leads to belongs to the operation, unless it begins another. */
export function duringOperation<Result>(
  kind: OperationKind,
  work: (operation: Operation) => Result,
  label?: string,
): Result {
  const operation = newOperation(kind, label);
  return current.run(operation, work, operation);
}

export const currentOperation = (): Operation | undefined => current.getStore();

export function operationNow(method: Method): Operation {
  return current.getStore() ?? (method.startsWith('validate') ? VALIDATION : OTHER);
}
