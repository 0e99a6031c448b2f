import type { Method } from '../common/calls/methods.ts';

/** Is asked before each call. Where it gives a promise, the call waits for it, and fails with it. */
export type Permit = (method: Method) => Promise<void> | undefined;
