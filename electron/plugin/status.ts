import type { IncomingHttpHeaders } from 'node:http2';
import { unescape } from 'node:querystring';

/** gRPC's status codes, in the order of their numbers. */
const NAMES = [
  'OK',
  'CANCELLED',
  'UNKNOWN',
  'INVALID_ARGUMENT',
  'DEADLINE_EXCEEDED',
  'NOT_FOUND',
  'ALREADY_EXISTS',
  'PERMISSION_DENIED',
  'RESOURCE_EXHAUSTED',
  'FAILED_PRECONDITION',
  'ABORTED',
  'OUT_OF_RANGE',
  'UNIMPLEMENTED',
  'INTERNAL',
  'UNAVAILABLE',
  'DATA_LOSS',
  'UNAUTHENTICATED',
] as const;

export const status = Object.fromEntries(NAMES.map((name, code) => [name, code])) as Readonly<
  Record<(typeof NAMES)[number], number>
>;

export const statusName = (code: number): string => NAMES[code] ?? String(code);

export interface CallFailure {
  readonly code: number;
  readonly details: string;
  /** Of an answer that we refused. */
  readonly excessiveLength?: number;
}

export function failureIn(trailers: IncomingHttpHeaders): CallFailure | null {
  const code = Number(trailers['grpc-status'] ?? status.INTERNAL);
  if (code === status.OK) return null;
  return { code, details: unescape(String(trailers['grpc-message'] ?? 'its answer ended early')) };
}
