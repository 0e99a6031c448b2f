import { formatAddress } from '../../common/addresses/resource.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import { isImportable } from '../../common/imports/status.ts';
import type { Diagnostic } from '../../common/values/diagnostics.ts';
import { markSecrets, secretsOf, showsSecret } from '../../engine/import/secret-texts.ts';
import { MASK } from '../../plugin/secrets.ts';
import type { Examined } from './examiner.ts';
import type { Member } from './members.ts';
import type { Piece } from './pieces.ts';
import type { ImportMode, RowResult } from './types.ts';

export type Finding = Omit<RowResult, 'key' | 'row' | 'selected'>;

export const idText = ({ object }: ImportRow): string => (object.kind === 'id' ? object.id : object.json);

/** An id that is masked must not show in what the provider says about it. */
function withId(
  row: ImportRow,
  isSecret: (text: string) => boolean,
  diagnostics: readonly Diagnostic[],
): Pick<Finding, 'shownId' | 'diagnostics'> {
  const id = idText(row);
  if (!isSecret(id)) return { shownId: id, diagnostics };
  return {
    shownId: MASK,
    diagnostics: diagnostics.map((each) => ({
      ...each,
      summary: each.summary.replaceAll(id, MASK),
      detail: each.detail.replaceAll(id, MASK),
    })),
  };
}

/** What can be said of a row by itself. A block that is already written has its verdict only among the others. */
export function firstFinding(row: ImportRow, { outcome, reading }: Examined): Finding {
  const object = reading?.found?.object;
  const secrets = object ? secretsOf(object.schema.block, object.value) : [];
  const isSecret = (text: string): boolean => secrets.some((secret) => showsSecret(text, secret));
  if (outcome.kind === 'out')
    return {
      status: outcome.status,
      address: outcome.address,
      ...withId(row, isSecret, outcome.diagnostics),
    };
  const { verdict } = outcome.draft ?? {};
  return { status: verdict?.kind ?? 'running', ...withId(row, isSecret, verdict?.diagnostics ?? []) };
}

export function finalFinding(
  row: ImportRow,
  member: Member,
  piece: Piece | undefined,
  mode: ImportMode,
): Finding {
  const { address, original, change, isSecret, status } = member;
  const { target } = member.candidate.placement;
  const isWritten =
    mode === 'config-only' && target.kind === 'existing' && target.hasImport && isImportable(status);
  return {
    status: isWritten ? 'written' : status,
    address: formatAddress((original ?? member).address),
    existingBlock: target.kind === 'existing' && !original,
    text: piece?.block,
    change: change && {
      ...change,
      address,
      before: markSecrets(change.before, isSecret),
      after: markSecrets(change.after, isSecret),
    },
    ...withId(row, isSecret, member.diagnostics),
  };
}
