// An import's rows and files as the window sees them.
import { countOf, describeChange } from '../../common/changes/describe.ts';
import { diffChange, viewObject } from '../../common/changes/diff.ts';
import { escapeUnprintable } from '../../common/changes/display.ts';
import type { ResourceChange } from '../../common/changes/plan.ts';
import type {
  ImportMode,
  ImportProviderView,
  ImportRowView,
  KnownObject,
  RowView,
  WritingView,
  WrittenFileView,
} from '../../common/contract/imports.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import type { ProviderSchema } from '../../common/schema/schema.ts';
import { type Diagnostic, isError } from '../../common/values/diagnostics.ts';
import { type Path, stepSelector } from '../../common/values/path.ts';
import type { ImportSummary, RowResult, WrittenFile } from '../import/types.ts';
import { changeSubject, type Subject } from './subjects.ts';

const NOTE_LENGTH = 200;
const PREVIEW_LENGTH = 200_000;
const LIST = new Intl.ListFormat('en-GB');

export function providerView(
  name: string,
  { provider, types, identities }: ProviderSchema,
): ImportProviderView {
  const required = (type: string): string[] =>
    [...(identities.get(type)?.attributes ?? [])]
      .filter(([, member]) => member.requiredForImport)
      .map(([member]) => member);
  return {
    name,
    takesSettings: provider.block.attributes.size + provider.block.blocks.size > 0,
    resources: [...types.resource.keys()],
    lists: [...types.list.keys()],
    identities: new Map([...identities.keys()].map((type) => [type, required(type)])),
  };
}

export function rowView({ object, ...row }: ImportRow, shownId?: string): RowView {
  return { ...row, by: object.kind, shownId: shownId ?? (object.kind === 'id' ? object.id : object.json) };
}

/** Only top-level names: a deeper step may be a key of a sensitive map. */
function namesAt(paths: readonly (Path | undefined)[]): string {
  const names = new Set(paths.flatMap((path) => (path?.[0] ? String(stepSelector(path[0])) : [])));
  return escapeUnprintable(LIST.format(names)).slice(0, NOTE_LENGTH);
}

/** What is only unknown until the apply follows from the update, and is not its cause. */
function updateNote(change: ResourceChange): string {
  const names = namesAt(
    diffChange(change).map((line) =>
      line.kind === 'value' && line.action !== 'keep' && line.after?.kind !== 'unknown'
        ? line.path
        : undefined,
    ),
  );
  return names ? `Changes ${names}` : 'The provider plans an update in place';
}

/** The first, with all the arguments that it is said of. */
function warningNote(warnings: readonly Diagnostic[]): string | undefined {
  const summary = warnings[0]?.summary;
  const names = namesAt(warnings.filter((each) => each.summary === summary).map(({ path }) => path));
  return names ? `${names}: ${summary}` : summary;
}

function noteOf({ status, address, existingBlock, change, diagnostics }: RowResult): string | undefined {
  if (status === 'managed' && address) return `In state as ${address}`;
  if (status === 'duplicate' && address) return `The same object as ${address}`;
  const error = diagnostics.find(isError);
  if (error) return [error.summary, error.detail].filter(Boolean).join(': ').slice(0, NOTE_LENGTH);
  if (status === 'replace' && change) return describeChange(change).replaceAll('`', '');
  if (status === 'update' && change) return updateNote(change);
  return existingBlock ? 'Into the existing block' : warningNote(diagnostics);
}

/** `known` counts only while the row is unchecked. */
export function resultView(
  result: RowResult,
  known: KnownObject | undefined,
  revision: number,
): ImportRowView {
  const { key, row, shownId, status, selected, address, existingBlock = false } = result;
  const guess = status === 'waiting' ? known : undefined;
  return {
    key,
    row: rowView(row, shownId),
    status: guess?.status ?? status,
    isGuess: guess !== undefined,
    selected,
    address,
    isExisting: existingBlock,
    note: guess?.note ?? noteOf(result),
    revision,
  };
}

/** Where nothing would change, the object itself says more than an empty diff. */
export function rowSubject(change: ResourceChange): Subject {
  const { action, before, schema } = change;
  return action === 'no-op'
    ? { before, after: before, lines: () => viewObject(before, schema.block) }
    : changeSubject(change);
}

function contentsOf(
  { kind, text }: WrittenFile,
  { keys, blocks, secrets }: ImportSummary,
  mode: ImportMode,
): string {
  if (kind === 'gitignore') return `Keeps ${LIST.format(text?.trim().split(/\r?\n/) ?? [])} out of Git`;
  if (kind === 'secrets') return `${countOf(secrets, 'secret')}, for you alone to read`;
  const counts = [
    [blocks, 'resource block'],
    [mode === 'config-only' ? keys.length : 0, 'import block'],
    [secrets, 'sensitive variable'],
  ] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => countOf(count, noun));
  return LIST.format(parts) || 'The providers that the objects need';
}

function startOf(text: string): string {
  if (text.length <= PREVIEW_LENGTH) return text;
  return `${text.slice(0, text.lastIndexOf('\n}\n', PREVIEW_LENGTH) + 3)}\n# The file goes on.`;
}

/** `stateName` is the state file's, and `present` has those files that exist. */
export function writingView(
  summary: ImportSummary,
  mode: ImportMode,
  { stateName, present }: { stateName: string; present: ReadonlySet<string> },
): WritingView {
  const count = summary.keys.length;
  const files = summary.files.map((file): WrittenFileView => ({
    name: file.name,
    isNew: !present.has(file.name),
    contents: contentsOf(file, summary, mode),
    text: file.kind === 'configuration' ? file.text && startOf(file.text) : undefined,
  }));
  const state = { name: stateName, isNew: !present.has(stateName), contents: countOf(count, 'object') };
  return { count, files: mode === 'state' && count > 0 ? [...files, state] : files };
}
