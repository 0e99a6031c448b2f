import path from 'node:path';
import type { CallSchema, CapturedCall, DecodedCall, WireCall } from '../../common/calls/call.ts';
import { leavesOf } from '../../common/calls/message.ts';
import { DiagnosticError, fail, messageOf } from '../../common/values/diagnostics.ts';
import type { Value } from '../../common/values/value.ts';
import { childrenOf } from '../../common/values/walk.ts';
import { decodeCall } from '../../plugin/codec/decode.ts';
import { encodeCall } from '../../plugin/codec/encode.ts';
import { schemaNeeds } from '../../plugin/codec/slots.ts';
import { textOfLeaf } from '../../plugin/masking/secret-parts.ts';
import type { IndexedSchema } from '../../plugin/schema-tables.ts';
import { inSlices, type Steps } from '../../plugin/slices.ts';
import { writePrivateFile } from '../../state/private-files.ts';
import type { CallLog } from '../calls/call-log.ts';
import { FILE_KIND, FORMAT_VERSION, type Item, type ItemOf } from './format.ts';
import { endedCalls, type Recording } from './recording.ts';
import { excerptOf, isIndexed, needKey } from './schema-excerpt.ts';

type Messages = Pick<ItemOf<'call'>, 'requests' | 'responses' | 'omission' | 'isMasked'>;

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

const messagesOf = ({ requests, responses }: WireCall): Messages => ({
  requests: requests.map(base64),
  responses: responses.map(base64),
});

function maskedMessages(
  log: CallLog,
  call: CapturedCall,
  decoded: DecodedCall,
  schema: CallSchema | undefined,
): Messages {
  try {
    const masked = messagesOf(encodeCall(log.mask(decoded, schema), call.protocol, schema));
    const plain = messagesOf(encodeCall({ ...decoded, responses: [] }, call.protocol, schema));
    return { ...masked, ...(masked.requests.join() !== plain.requests.join() && { isMasked: true }) };
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return {
      requests: [],
      responses: [],
      omission: 'Its messages could not be saved without their secrets.',
    };
  }
}

function markedTexts(value: Value, isMarked = false): string[] {
  const isSecret = isMarked || Boolean(value.marks);
  const text = isSecret ? textOfLeaf(value) : undefined;
  return text ? [text] : childrenOf(value).flatMap(([, child]) => markedTexts(child, isSecret));
}

function secretsIn({ requests, responses }: DecodedCall): string[] {
  return [...requests, ...responses]
    .flatMap((message) => leavesOf(message))
    .flatMap(([, field]) => (field.kind === 'value' ? markedTexts(field.value) : []));
}

function* itemsOf(
  { log, maskedCalls }: Recording,
  calls: readonly CapturedCall[],
  withSecrets: boolean,
): Steps<Item[]> {
  const { mask } = log.secrets;
  // The log may move on between the steps.
  const processes = new Map(
    log.processes().map((info) => [info.id, { ...info, schema: log.process(info.id)?.schema }]),
  );
  const entries = log.entries();
  const needs = new Map<IndexedSchema, Set<string>>();
  const secrets = new Set<string>();
  const callItems: Item[] = [];
  for (const call of calls) {
    const { id, process, method, protocol, address, startedAt, duration = 0, failure } = call;
    const schema = processes.get(process)?.schema;
    const decoded = decodeCall(call, schema);
    if (isIndexed(schema)) {
      const keys = needs.get(schema) ?? new Set();
      needs.set(schema, keys);
      for (const need of schemaNeeds(decoded)) keys.add(needKey(need));
    }
    if (withSecrets) for (const text of secretsIn(log.mask(decoded, schema, 'mark'))) secrets.add(text);
    callItems.push({
      kind: 'call',
      id,
      process,
      operation: call.operation.id,
      method,
      protocol,
      address: address && mask(address),
      startedAt,
      duration,
      requestBytes: call.requestBytes,
      responseBytes: call.responseBytes,
      failure: failure && { code: failure.code, message: mask(failure.message) },
      omission: call.omission,
      ...(maskedCalls?.has(id) && { isMasked: true }),
      ...(withSecrets ? messagesOf(call) : maskedMessages(log, call, decoded, schema)),
    });
    yield;
  }
  const schemas = [...needs.keys()];
  const operations = new Map(calls.map(({ operation }) => [operation.id, operation]));
  return [
    ...Array.from(secrets, (text): Item => ({ kind: 'secret', text })),
    ...Array.from(needs, ([schema, keys], id): Item => ({ kind: 'schema', id, ...excerptOf(schema, keys) })),
    ...Array.from(processes.values(), ({ id, provider, path: file, schema }): Item => ({
      kind: 'process',
      id,
      provider,
      binary: file && path.basename(file),
      ...(isIndexed(schema) && needs.has(schema) && { schema: schemas.indexOf(schema) }),
    })),
    ...Array.from(operations.values(), ({ id, kind, label }): Item => ({
      kind: 'operation',
      id,
      work: kind,
      label: label && mask(label),
    })),
    ...callItems,
    ...entries.map(({ process, time, level, module, message, fields, calls: writers }): Item => ({
      kind: 'log',
      process,
      time,
      level,
      module,
      message,
      fields,
      calls: writers,
    })),
    { kind: 'end' },
  ];
}

function* linesOf(items: readonly object[]): Steps<Buffer> {
  const lines: Buffer[] = [];
  for (const item of items) yield void lines.push(Buffer.from(`${JSON.stringify(item)}\n`));
  return Buffer.concat(lines);
}

/** Only the user can read the file. Gives the number of calls in it. */
export async function saveRecording(
  recording: Recording,
  file: string,
  wantsSecrets: boolean,
): Promise<number> {
  const withSecrets = wantsSecrets && !recording.maskedCalls;
  const calls = endedCalls(recording.log);
  const header = {
    kind: FILE_KIND,
    formatVersion: FORMAT_VERSION,
    secrets: withSecrets ? 'included' : 'masked',
    dropped: recording.log.dropped,
  };
  const bytes = await inSlices(
    linesOf([header, ...(await inSlices(itemsOf(recording, calls, withSecrets)))]),
  );
  await writePrivateFile(file, bytes).catch((error: unknown) =>
    fail(`Cannot write ${file}`, messageOf(error)),
  );
  return calls.length;
}
