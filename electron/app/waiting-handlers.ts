import type { Handlers } from '../common/contract/contract.ts';
import { type Method, requests } from '../common/contract/requests.ts';

/** Handlers that can be called before there are any. Calls keep their order. */
export function waitingFor(handlers: Promise<Handlers>): Handlers {
  const waiting = (Object.keys(requests) as Method[]).map((method) => [
    method,
    (request: never) => handlers.then((ready) => ready[method](request)),
  ]);
  return Object.fromEntries(waiting) as Handlers;
}
