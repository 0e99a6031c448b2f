import fs from 'node:fs/promises';
import { z } from 'zod';
import { formatProviderAddress } from '../common/addresses/provider.ts';
import { objectId } from '../common/addresses/resource.ts';
import { type JsonObject, printJson } from '../common/json/json.ts';
import { type Diagnostic, warningDiagnostic } from '../common/values/diagnostics.ts';
import type { StateDocument } from './document.ts';
import type { JournalRecord } from './journal-format.ts';
import type { RemoteCall, StateEdit } from './model.ts';
import { noticesPath, setAsidePath } from './paths.ts';
import { unlessMissing, writePrivateFile } from './private-files.ts';
import { fingerprintOf } from './read.ts';
import { renamePatiently } from './rename.ts';

const NOTICES_FORMAT = 1;

const noticesFile = z.object({
  formatVersion: z.literal(NOTICES_FORMAT),
  notices: z.array(
    z.object({
      severity: z.literal('warning'),
      summary: z.string(),
      detail: z.string(),
      address: z.string().optional(),
    }),
  ),
});

function parseNotices(text: string): Diagnostic[] | undefined {
  try {
    return noticesFile.parse(JSON.parse(text)).notices;
  } catch {
    return undefined;
  }
}

const readNotices = (state: string): Promise<string | undefined> =>
  unlessMissing(fs.readFile(noticesPath(state), 'utf8'));

const keptPath = (state: string, text: string): string =>
  setAsidePath(state, `notices-${fingerprintOf(text).slice(0, 12)}`);

export async function loadNotices(state: string): Promise<Diagnostic[]> {
  const text = await readNotices(state);
  if (text === undefined) return [];
  return (
    parseNotices(text) ?? [
      warningDiagnostic(
        'Notices of an interrupted run cannot be read',
        `${noticesPath(state)} is damaged or from a newer version. It may name calls whose outcome is unknown. When it is next written, it is kept as ${keptPath(state, text)}.`,
      ),
    ]
  );
}

export async function saveNotices(state: string, notices: readonly Diagnostic[]): Promise<void> {
  const found = await readNotices(state);
  if (found !== undefined && !parseNotices(found))
    await renamePatiently(noticesPath(state), keptPath(state, found));
  if (notices.length === 0) return fs.rm(noticesPath(state), { force: true });
  const text = JSON.stringify({ formatVersion: NOTICES_FORMAT, notices }, undefined, 2);
  return writePrivateFile(noticesPath(state), Buffer.from(`${text}\n`));
}

/** Without repeats, which a recovery that was itself interrupted would cause. */
export function mergeNotices(earlier: readonly Diagnostic[], later: readonly Diagnostic[]): Diagnostic[] {
  return [
    ...new Map([...earlier, ...later].map((notice) => [notice.summary + notice.detail, notice])).values(),
  ];
}

const CONSEQUENCES = {
  create:
    'The object may exist without being in the state. Look for it, and import or delete it before you apply again.',
  update: 'The object may have changed. The next plan reads it again.',
  delete: 'The object may be gone. The next plan reads it again.',
};

export function unknownOutcomeNotice({ id, operation }: RemoteCall): Diagnostic {
  return warningDiagnostic(
    `Unknown outcome: ${operation} of ${id}`,
    `A run ended before the result of this call was saved. ${CONSEQUENCES[operation]}`,
    { address: id },
  );
}

/** To a plan these entries don't exist, so a mistyped mode would have it create their objects again. */
export function unknownModeNotices({ otherResources }: StateDocument): Diagnostic[] {
  const shown = (entry: JsonObject, name: string): string => printJson(entry.get(name) ?? null);
  // OpenTofu lists ephemeral resources, which stand for no object.
  return otherResources
    .filter((entry) => entry.get('mode') !== 'ephemeral')
    .map((entry) =>
      warningDiagnostic(
        `The state has a resource of the unknown mode ${shown(entry, 'mode')}`,
        `The entry of type ${shown(entry, 'type')} and name ${shown(entry, 'name')} is kept as it is, and plans do not see it.`,
      ),
    );
}

function subjectOf(edit: StateEdit): string {
  if (edit.kind === 'put') return objectId(edit.object.address, edit.object.deposed);
  if (edit.kind === 'replace-provider') return `the replacement of ${formatProviderAddress(edit.from)}`;
  return edit.kind === 'remove' ? objectId(edit.address, edit.deposed) : `output.${edit.name}`;
}

export const editsOf = (records: readonly JournalRecord[]): StateEdit[] =>
  records.flatMap((record) => (record.kind === 'commit' ? record.edits : []));

/** The last edit of each object and output. */
export const latestEdits = (edits: readonly StateEdit[]): StateEdit[] => [
  ...new Map(edits.map((edit) => [subjectOf(edit), edit])).values(),
];

/** Names what the edits came to, and none of its values. */
export function describeEdits(edits: readonly StateEdit[], limit = Infinity): string {
  const names = latestEdits(edits).map((edit) =>
    edit.kind.startsWith('remove') ? `the removal of ${subjectOf(edit)}` : subjectOf(edit),
  );
  return names.slice(0, limit).join(', ') + (names.length > limit ? ` and ${names.length - limit} more` : '');
}
