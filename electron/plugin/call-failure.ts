import type { DescMethod } from '@bufbuild/protobuf';
import { DiagnosticError, errorDiagnostic } from '../common/values/diagnostics.ts';
import { MAX_ANSWER_BYTES } from './direct-calls.ts';
import type { Peer } from './process/peer.ts';
import { type CallFailure, status, statusName } from './status.ts';
import { UnsupportedCallError } from './unsupported.ts';
import { cancellation, settlesWithin } from './waiting.ts';

/** A broken connection is noticed before the exit that caused it. */
const CRASH_WAIT_MS = 2000;
const CONNECTION_LOST = new Set([status.UNAVAILABLE, status.CANCELLED, status.INTERNAL]);

interface Circumstances {
  readonly signal: AbortSignal | undefined;
  /** Without one, the call was never sent. */
  readonly error: CallFailure | undefined;
  readonly isClosed: boolean;
}

/** As a captured call has it. */
export const failureOf = ({ code, details }: CallFailure): { code: string; message: string } => ({
  code: statusName(code),
  message: details,
});

/** Why a call got no answer. */
export async function explainFailure(
  process: Peer,
  method: DescMethod,
  { signal, error, isClosed }: Circumstances,
): Promise<DiagnosticError> {
  if (signal?.aborted) return cancellation(`The ${method.name} call`, signal);
  const problem = (summary: string, detail: string): DiagnosticError =>
    new DiagnosticError([errorDiagnostic(summary, `${process.path} ${detail}`)], { cause: error });
  const details = process.secrets.mask(error?.details ?? '');
  const when = `${error ? 'during' : 'before'} the ${method.name} call`;
  if (isClosed) return problem('The provider is closed', `was closed ${when}.`);
  if (error?.code === status.UNIMPLEMENTED) {
    return new UnsupportedCallError(`${process.path} does not implement ${method.name}.`);
  }
  if (error?.excessiveLength) {
    const [size, limit] = [error.excessiveLength, MAX_ANSWER_BYTES].map((bytes) =>
      Math.ceil(bytes / 2 ** 20),
    );
    const detail = `answered the ${method.name} call with ${size} MB, and the limit is ${limit} MB.`;
    return problem("The provider's answer is too large", detail);
  }
  if (error && !CONNECTION_LOST.has(error.code)) {
    return problem('The provider failed', `answered the ${method.name} call with an error: ${details}`);
  }
  await settlesWithin(process.exited, CRASH_WAIT_MS);
  return process.running
    ? problem('The provider did not answer', `failed ${when}: ${details}${process.lastOutput}`)
    : problem(
        process.isAttached ? 'The attached provider is gone' : 'The provider crashed',
        `${process.ending} ${when}.${process.lastOutput}`,
      );
}
