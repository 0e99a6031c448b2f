import type { Answer, Bridge } from '../../electron/common/contract/contract.ts';
import type { Method, Request } from '../../electron/common/contract/requests.ts';
import { DiagnosticError } from '../../electron/common/values/diagnostics.ts';

declare global {
  interface Window {
    readonly workbench: Bridge;
  }
}

/** Rejects with a `DiagnosticError`. */
export async function call<Name extends Method>(
  method: Name,
  ...[request]: Request<Name> extends undefined ? [] : [Request<Name>]
): Promise<Answer<Name>> {
  const reply = await window.workbench.call(method, request as Request<Name>);
  if ('failure' in reply) throw new DiagnosticError(reply.failure);
  return reply.result;
}
