import type { UnreadRow } from '../common/imports/row.ts';
import { type Json, jsonObject } from '../common/json/json.ts';
import { type Diagnostic, errorDiagnostic } from '../common/values/diagnostics.ts';
import type { ImportSummary, RowResult } from '../workbench/import/types.ts';
import { resourceChangeJson } from '../workbench/plan-json.ts';

const diagnosticJson = ({ severity, summary, detail }: Diagnostic): Json =>
  jsonObject({ severity, summary, detail });

export function importJson(
  results: readonly RowResult[],
  unread: readonly UnreadRow[],
  { keys, files }: ImportSummary,
): Json {
  const taken = new Set(keys);
  const read = results.map(({ key, row, shownId, status, address, text, change, diagnostics }) => ({
    line: row.line,
    type: row.type,
    [row.object.kind]: shownId,
    address,
    verdict: status,
    taken: taken.has(key),
    configuration: text,
    resource_change: change && change.action !== 'no-op' ? resourceChangeJson(change) : undefined,
    diagnostics: diagnostics.map(diagnosticJson),
  }));
  const skipped = unread.map(({ line, problem }) => ({
    line,
    verdict: 'invalid',
    taken: false,
    diagnostics: [diagnosticJson(errorDiagnostic('Unreadable row', problem))],
  }));
  return jsonObject({
    format_version: '1.0',
    rows: [...read, ...skipped].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).map((row) => jsonObject(row)),
    files: files.map(({ name }) => name),
  });
}
