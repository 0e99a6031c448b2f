// A call for the clipboard, without its secrets.
import type { CallSummary, Fault } from '../../../common/calls/call.ts';
import type { Field, Message } from '../../../common/calls/message.ts';
import { methodTitle } from '../../../common/calls/methods.ts';
import { type Json, jsonNumber, jsonObject, printJson } from '../../../common/json/json.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import { isSensitive } from '../../../common/values/marks.ts';
import { formatNumber, isInfinite } from '../../../common/values/number.ts';
import { formatPath } from '../../../common/values/path.ts';
import { sortedEntries } from '../../../common/values/text.ts';
import { isMapping, isSequence, type Value } from '../../../common/values/value.ts';
import type { CallLog } from '../../calls/call-log.ts';
import { printMessage } from './message-text.ts';
import { wireName } from './nodes.ts';
import { readableText } from './raw-data.ts';
import { printValueText, SENSITIVE_WORD } from './value-text.ts';

function valueJson(value: Value): Json {
  if (value.kind === 'null') return null;
  if (value.kind === 'unknown') return '(unknown)';
  if (isSensitive(value)) return SENSITIVE_WORD;
  if (isSequence(value)) return value.items.map(valueJson);
  if (isMapping(value))
    return new Map(sortedEntries(value.entries).map(([key, item]) => [key, valueJson(item)]));
  if (value.kind !== 'number') return value.value;
  return isInfinite(value.value) ? formatNumber(value.value) : { digits: formatNumber(value.value) };
}

const bytesJson = (bytes: Uint8Array): Json =>
  readableText(bytes) ?? jsonObject({ hex: Buffer.from(bytes).toString('hex') });

function fieldJson(field: Field): Json {
  switch (field.kind) {
    case 'value':
      return valueJson(field.value);
    case 'text':
      return field.text;
    case 'flag':
      return field.flag;
    case 'integer':
      return jsonNumber(field.integer);
    case 'choice':
      return field.choice;
    case 'path':
      return formatPath(field.path);
    case 'bytes':
      return field.isMasked ? SENSITIVE_WORD : bytesJson(field.bytes);
    case 'undecoded':
      return jsonObject({
        problem: field.note,
        value: field.loose ? valueJson(field.loose) : bytesJson(field.bytes),
      });
    case 'diagnostic': {
      const { severity, summary, detail, path } = field.diagnostic;
      return jsonObject({ severity, summary, detail, attribute: path && formatPath(path) });
    }
    case 'stored':
      return jsonObject(field.json ? { json: field.json } : { flatmap: field.flatmap });
    case 'list':
      return field.items.map(fieldJson);
    case 'map':
      return new Map([...field.entries].map(([key, item]) => [key, fieldJson(item)]));
    case 'message':
      return messageJson(field.message);
  }
}

function messageJson(message: Message): Json {
  return new Map(
    Object.entries(message).flatMap(([name, field]) => (field ? [[wireName(name), fieldJson(field)]] : [])),
  );
}

function faultText(fault: Fault): string {
  if (fault.kind === 'panic') return fault.panic.text.trimEnd();
  const { title, path, rule, values, isTolerated } = fault;
  return [
    `${title}${path.length > 0 ? ` at ${formatPath(path)}` : ''}${isTolerated ? ' (tolerated)' : ''}: ${rule}`,
    ...values.map(({ label, value }) => `${label}: ${printValueText(value)}`),
  ].join('\n');
}

const headingOf = ({ method, address, typeName = '', provider, protocol, duration }: CallSummary): string =>
  `# ${methodTitle(method)} ${address ?? typeName}\n# ${provider}, protocol ${protocol}, ` +
  (duration === undefined ? 'still running' : `${duration.toFixed(1)} ms`);

export function callText(log: CallLog, id: number, format: 'text' | 'json'): string {
  const summary = log.summary(id) ?? fail('This call is no longer kept');
  const call = log.masked(id);
  const faults = log.faults(id).map(faultText);
  const failure = call.failure && `${call.failure.code}: ${call.failure.message}`;
  const lines = log
    .entriesOf(id)
    .map(({ level = 'print', message, fields }) =>
      [`[${level}]`, message, ...fields.map((field) => field.join('='))].join(' '),
    );
  if (format === 'json') {
    const { method, address, typeName, provider, protocol, duration } = summary;
    const json = jsonObject({
      method: methodTitle(method),
      address,
      type_name: typeName,
      provider,
      protocol,
      duration_ms: duration && Math.round(duration * 10) / 10,
      requests: call.requests.map(messageJson),
      responses: call.responses.map(messageJson),
      failure,
      notes: call.notes,
      faults,
      log: lines,
    });
    return `${printJson(json, '  ')}\n`;
  }
  const sections = (title: string, texts: readonly string[]): string[] =>
    texts.map((text, index) => `# ${title}${texts.length > 1 ? ` ${index + 1}` : ''}\n${text.trimEnd()}`);
  const print = (message: Message): string => printMessage(message, { secret: () => SENSITIVE_WORD });
  const parts = [
    headingOf(summary),
    ...sections('Request', call.requests.map(print)),
    ...sections('Response', call.responses.map(print)),
    ...sections('Failure', failure ? [failure] : []),
    ...sections('Note', call.notes),
    ...sections('Fault', faults),
    ...sections('Log', lines.length > 0 ? [lines.join('\n')] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
