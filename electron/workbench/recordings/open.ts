import fs from 'node:fs/promises';
import type { CallSchema, Operation } from '../../common/calls/call.ts';
import { DiagnosticError, fail, messageOf } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { SENSITIVE, stringValue } from '../../common/values/value.ts';
import { CallLog } from '../calls/call-log.ts';
import { newOperation } from '../calls/operations.ts';
import type { ProcessCapture } from '../calls/process-capture.ts';
import { FILE_KIND, FORMAT_VERSION, Header, Item, type ItemOf, LIMITS } from './format.ts';
import type { Recording } from './recording.ts';
import { schemaOfExcerpt } from './schema-excerpt.ts';

const GLANCE_BYTES = 200;
const KEPT_KINDS = [
  'validation',
  'preview',
  'plan',
  'apply',
  'import',
  'drift',
  'upgrade',
  'tryout',
  'resend',
  'recorded-run',
  'replay',
  'other',
] as const;

/** Later versions may know other kinds of work. */
const kindOf = (work: string): Operation['kind'] => KEPT_KINDS.find((kind) => kind === work) ?? 'recording';

async function bytesAt(file: string, position: number): Promise<Buffer | undefined> {
  const handle = await fs.open(file).catch(() => undefined);
  try {
    return (await handle?.read(Buffer.alloc(GLANCE_BYTES), 0, GLANCE_BYTES, position))?.buffer;
  } finally {
    await handle?.close();
  }
}

const hasEndMark = async (file: string, size: number): Promise<boolean> =>
  /"end"\s*\}/.test(String(await bytesAt(file, Math.max(0, size - GLANCE_BYTES))));

/** Whether it begins as a recording does. */
export async function isRecordingFile(file: string): Promise<boolean> {
  if (!(await fs.stat(file).catch(() => undefined))?.isFile()) return false;
  return (await bytesAt(file, 0))?.includes(`"${FILE_KIND}"`) ?? false;
}

class TooLarge extends Error {}

function exceed(limit: number, what: string): never {
  throw new TooLarge(`The limit is ${limit.toLocaleString('en')} ${what}.`);
}

/** Parsing takes far more memory for each list, object and member than its text does. */
function parsed(line: string): unknown {
  if (line.length > LIMITS.parts) {
    const signs = /[[{,]/g;
    for (let count = 0; signs.test(line); count++)
      if (count >= LIMITS.parts) exceed(LIMITS.parts, 'brackets and commas in a line');
  }
  return JSON.parse(line);
}

/** Puts a file's items into a log of their own. */
class Reader {
  readonly log = new CallLog({ calls: Infinity, bytes: Infinity, entries: Infinity, characters: Infinity });
  readonly maskedCalls = new Set<number>();
  isWhole = false;
  readonly #schemas = new Map<number | undefined, CallSchema>();
  readonly #processes = new Map<number, ProcessCapture>();
  readonly #operations = new Map<number, Operation>();
  readonly #callIds = new Map<number, number>();
  #processCount = 0;

  take(item: Item): void {
    if (this.isWhole) throw new Error('it stands after the end');
    switch (item.kind) {
      case 'secret':
        return this.log.secrets.note(withMarks(stringValue(item.text), SENSITIVE));
      case 'schema':
        return void this.#schemas.set(item.id, schemaOfExcerpt(item));
      case 'process': {
        if (++this.#processCount > LIMITS.processes) exceed(LIMITS.processes, 'processes');
        const schema = this.#schemas.get(item.schema);
        if (!schema && item.schema !== undefined) throw new Error(`there is no schema ${item.schema}`);
        const capture = this.log.open({ provider: item.provider, path: item.binary });
        if (schema) capture.connected({ schema });
        return void this.#processes.set(item.id, capture);
      }
      case 'operation':
        return void this.#operations.set(item.id, newOperation(kindOf(item.work), item.label));
      case 'call':
        return this.#takeCall(item);
      case 'log': {
        const calls = item.calls.flatMap((id) => this.#callIds.get(id) ?? []);
        return this.#process(item.process).addEntry({ ...item, calls });
      }
      case 'end':
        for (const capture of this.#processes.values()) capture.close();
        this.isWhole = true;
    }
  }

  #process(id: number): ProcessCapture {
    const capture = this.#processes.get(id);
    if (!capture) throw new Error(`there is no process ${id}`);
    return capture;
  }

  #takeCall(item: ItemOf<'call'>): void {
    const operation = this.#operations.get(item.operation);
    if (!operation) throw new Error(`there is no operation ${item.operation}`);
    const [requests = [], responses = []] = [item.requests, item.responses].map((texts) =>
      texts.map((text) => Buffer.from(text, 'base64')),
    );
    const id = this.#process(item.process).add({ ...item, operation, requests, responses });
    this.#callIds.set(item.id, id);
    if (item.isMasked) this.maskedCalls.add(id);
  }
}

function headerIn(json: unknown, file: string): { secrets: string; dropped: number } {
  const { formatVersion } = json as { formatVersion?: unknown };
  if (typeof formatVersion === 'number' && formatVersion > FORMAT_VERSION)
    fail(
      `${file} is from a newer Provider Workbench`,
      `It has format ${formatVersion}, and this version reads format ${FORMAT_VERSION}.`,
    );
  return Header.parse(json);
}

/** Its text may be secret, so a message names only the place. */
function problemOf(error: unknown): string {
  if (error instanceof SyntaxError) return 'it is not JSON';
  const [issue] = (error as { issues?: { path: PropertyKey[] }[] }).issues ?? [];
  return issue ? `its ${issue.path.join('.') || 'shape'} is not valid` : messageOf(error);
}

/** Runs nothing, and needs no provider. Rejects with `DiagnosticError`. */
export async function openRecording(file: string): Promise<Recording> {
  const { size } = await fs
    .stat(file)
    .catch((error: unknown) => fail(`${file} cannot be opened`, messageOf(error)));
  if (!(await isRecordingFile(file)))
    fail(`${file} is not a recording`, 'Save one on the Calls screen, or with --record or "pwb record".');
  if (size > LIMITS.megabytes * 2 ** 20) fail(`${file} is too large`, `The limit is ${LIMITS.megabytes} MB.`);
  const reader = new Reader();
  const handle = await fs.open(file);
  let header: ReturnType<typeof headerIn> | undefined;
  let number = 0;
  try {
    for await (const line of handle.readLines()) {
      if (++number > LIMITS.lines) exceed(LIMITS.lines, 'lines');
      if (line.trim() === '') continue;
      const json = parsed(line.trim());
      if (header) reader.take(Item.parse(json));
      else header = headerIn(json, file);
    }
  } catch (error) {
    if (!header && error instanceof DiagnosticError) throw error;
    if (error instanceof TooLarge) fail(`${file} is too large`, error.message);
    if (error instanceof SyntaxError && !reader.isWhole && !(await hasEndMark(file, size)))
      fail(`${file} is incomplete`, `Line ${number} cannot be read, and the file lacks its end.`);
    fail(`${file} is damaged`, `Line ${number} cannot be read: ${problemOf(error)}.`);
  } finally {
    await handle.close();
  }
  if (!header || !reader.isWhole) fail(`${file} is incomplete`, `It ends after line ${number}.`);
  reader.log.dropped = header.dropped;
  return { log: reader.log, ...(header.secrets === 'masked' && { maskedCalls: reader.maskedCalls }) };
}
