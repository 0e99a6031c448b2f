// What a list of thousands of calls shows of each, read without decoding them.
import type { WireCall } from '../../common/calls/call.ts';
import { diagnosticsIn } from '../../common/calls/message.ts';
import type { Diagnostic } from '../../common/values/diagnostics.ts';
import { Fields } from '../protobuf-fields.ts';
import { methodOf } from '../protocols.ts';
import { outlineCall } from './decode.ts';
import { NAMING_FIELDS } from './slots.ts';

export function typeNameOf(call: WireCall): string | undefined {
  const [request] = call.requests;
  try {
    const { field } = methodOf(call.protocol, call.method).input;
    const naming = NAMING_FIELDS.map((name) => field[name]).find(Boolean);
    if (field.meta) return outlineCall({ ...call, requests: call.requests.slice(0, 1) }).typeName;
    return (request && naming && new Fields(request).text(naming.number)) || undefined;
  } catch {
    return undefined;
  }
}

/** Of one response. They are not masked. */
export function diagnosticsOfResponse({ method, protocol }: WireCall, response: Uint8Array): Diagnostic[] {
  try {
    const { field } = methodOf(protocol, method).output;
    const listing = field.diagnostics ?? field.diagnostic;
    if (listing && new Fields(response).repeated(listing.number).length === 0) return [];
  } catch {
    return [];
  }
  return outlineCall({ method, protocol, requests: [], responses: [response] }).responses.flatMap(
    diagnosticsIn,
  );
}
