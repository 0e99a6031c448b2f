import type { OperationKind } from '../common/calls/call.ts';
import { duringOperation } from '../workbench/calls/operations.ts';
import type { WorkspaceOptions } from './options.ts';

/** Names the work in a recording. Without one it is left alone, since tracking its context slows every promise. */
export function asOperation<Result>(
  kind: OperationKind,
  { record }: WorkspaceOptions,
  work: () => Result,
): Result {
  return record === undefined ? work() : duringOperation(kind, work);
}
