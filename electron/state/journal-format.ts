import { formatProviderAddress, parseProviderAddress } from '../common/addresses/provider.ts';
import { type Json, jsonObject, type JsonObject, printJson } from '../common/json/json.ts';
import { parseJson } from '../common/json/parse.ts';
import { fail } from '../common/values/diagnostics.ts';
import {
  arrayField,
  asObject,
  countField,
  malformed,
  MAX_STATE_DEPTH,
  objectField,
  stringField,
} from './fields.ts';
import { instanceToJson, readKey } from './instance-json.ts';
import type { RemoteCall, StateEdit } from './model.ts';
import { fingerprintOf } from './read.ts';
import {
  addressFromJson,
  addressToJson,
  outputFromJson,
  outputToJson,
  resourceFields,
  resourceFromJson,
} from './resource-json.ts';

const JOURNAL_FORMAT = 1;
const CHECKSUM_LENGTH = 16;
const NEWLINE = 0x0a;

export interface JournalHeader {
  /** Names the run: its start time and some random digits. */
  readonly run: string;
  readonly lineage: string;
  readonly serial: number;
  /** The state file as the run found it. With the records after it, this can rebuild any later version. */
  readonly base: Buffer;
}

export type JournalRecord =
  | { readonly kind: 'announce'; readonly call: RemoteCall }
  | { readonly kind: 'commit'; readonly edits: readonly StateEdit[]; readonly settles?: RemoteCall }
  /** The state file is about to get every edit so far. `over` is the fingerprint of its last whole version. */
  | { readonly kind: 'write'; readonly serial: number; readonly fingerprint: string; readonly over: string };

export interface JournalContent {
  readonly header: JournalHeader;
  /** Up to the first line that is torn or damaged. */
  readonly records: readonly JournalRecord[];
  /** The number of bytes that those take. */
  readonly length: number;
  /** Intact records after such a line. What they build on is lost. */
  readonly stranded: readonly JournalRecord[];
}

const checksumOf = (text: Uint8Array | string): string => fingerprintOf(text).slice(0, CHECKSUM_LENGTH);

function printLine(json: Json): Buffer {
  const text = printJson(json);
  return Buffer.from(`${checksumOf(text)} ${text}\n`);
}

export function printHeader({ run, lineage, serial, base }: JournalHeader): Buffer {
  return printLine(
    jsonObject({ formatVersion: JOURNAL_FORMAT, run, lineage, serial, base: base.toString() }),
  );
}

function editToJson(edit: StateEdit): Json {
  const { kind } = edit;
  switch (kind) {
    case 'put':
      return jsonObject({
        kind,
        resource: resourceFields(edit.object).set('instances', [instanceToJson(edit.object)]),
      });
    case 'remove':
      return jsonObject({
        kind,
        resource: addressToJson(edit.address),
        index_key: edit.address.key,
        deposed: edit.deposed,
      });
    case 'put-output':
      return jsonObject({ kind, name: edit.name, output: outputToJson(edit.output) });
    case 'remove-output':
      return jsonObject({ kind, name: edit.name });
    case 'replace-provider':
      return jsonObject({ kind, from: formatProviderAddress(edit.from), to: formatProviderAddress(edit.to) });
  }
}

function editFromJson(json: Json): StateEdit {
  const edit = asObject(json, 'an edit');
  const kind = stringField(edit, 'kind');
  const name = stringField(edit, 'name');
  switch (kind) {
    case 'put': {
      const object = resourceFromJson(objectField(edit, 'resource'))?.instances[0]?.object;
      return { kind, object: object ?? malformed('an edit holds no object') };
    }
    case 'remove': {
      const resource = addressFromJson(objectField(edit, 'resource')) ?? malformed('an edit has no address');
      return {
        kind,
        address: { ...resource, ...readKey(edit) },
        deposed: stringField(edit, 'deposed') || undefined,
      };
    }
    case 'put-output':
      return {
        kind,
        name,
        output: outputFromJson(objectField(edit, 'output')) ?? malformed('an edit has no output'),
      };
    case 'remove-output':
      return { kind, name };
    case 'replace-provider': {
      const [from, to] = ['from', 'to'].map((field) => parseProviderAddress(stringField(edit, field)));
      return from && to ? { kind, from, to } : malformed('an edit has no provider address');
    }
    default:
      return malformed('an edit is of an unknown kind');
  }
}

const callToJson = ({ id, operation }: RemoteCall): Json => jsonObject({ id, operation });

function callFromJson(call: JsonObject): RemoteCall {
  const operation = stringField(call, 'operation');
  return operation === 'create' || operation === 'update' || operation === 'delete'
    ? { id: stringField(call, 'id'), operation }
    : malformed('a call is of an unknown kind');
}

export function printRecord(record: JournalRecord): Buffer {
  const { kind } = record;
  if (kind === 'write') return printLine(jsonObject({ ...record }));
  if (kind === 'announce') return printLine(jsonObject({ kind, call: callToJson(record.call) }));
  const settles = record.settles && callToJson(record.settles);
  return printLine(jsonObject({ kind, edits: record.edits.map(editToJson), settles }));
}

function recordFromJson(record: JsonObject): JournalRecord {
  const kind = stringField(record, 'kind');
  if (kind === 'announce') return { kind, call: callFromJson(objectField(record, 'call')) };
  if (kind === 'commit') {
    const settles = record.has('settles') ? callFromJson(objectField(record, 'settles')) : undefined;
    return { kind, edits: arrayField(record, 'edits').map(editFromJson), settles };
  }
  if (kind !== 'write') return malformed('a record is of an unknown kind');
  return {
    kind,
    serial: countField(record, 'serial'),
    fingerprint: stringField(record, 'fingerprint'),
    over: stringField(record, 'over'),
  };
}

/** Each complete line, without `json` if its checksum is wrong. */
function* linesOf(bytes: Buffer): Generator<{ json?: JsonObject; end: number }, undefined> {
  for (
    let start = 0, end = bytes.indexOf(NEWLINE);
    end >= 0;
    start = end + 1, end = bytes.indexOf(NEWLINE, start)
  ) {
    const text = bytes.subarray(start + CHECKSUM_LENGTH + 1, end);
    const intact = bytes.toString('latin1', start, start + CHECKSUM_LENGTH) === checksumOf(text);
    yield {
      json: intact ? asObject(parseJson(text.toString(), MAX_STATE_DEPTH), 'a record') : undefined,
      end: end + 1,
    };
  }
}

/** Throws a `SyntaxError` if the journal cannot be used at all, and `DiagnosticError` if a later release can use it. */
export function parseJournal(bytes: Buffer): JournalContent {
  const lines = linesOf(bytes);
  const first = lines.next().value;
  if (!first?.json) return malformed('its first line is damaged');
  const format = countField(first.json, 'formatVersion') || malformed('it has no format version');
  if (format > JOURNAL_FORMAT)
    fail(
      'The state’s journal is from a newer Provider Workbench',
      `It has format ${format}, and this version reads format ${JOURNAL_FORMAT}. It may hold results that the state lacks, so nothing was changed. Plan once with the version that wrote it.`,
    );
  const header: JournalHeader = {
    run: stringField(first.json, 'run'),
    lineage: stringField(first.json, 'lineage'),
    serial: countField(first.json, 'serial'),
    base: Buffer.from(stringField(first.json, 'base')),
  };
  if (!/^[\w-]+$/.test(header.run)) malformed('it names no run');
  const records: JournalRecord[] = [];
  const stranded: JournalRecord[] = [];
  let length = first.end;
  let broken = false;
  for (const { json, end } of lines) {
    if (json) (broken ? stranded : records).push(recordFromJson(json));
    else broken = true;
    if (!broken) length = end;
  }
  return { header, records, length, stranded };
}
