import type { ImportRow as InnerRow } from '../common/imports/row.ts';
import { printJson } from '../common/json/json.ts';
import { valueToJson } from '../common/json/value-json.ts';
import { fail } from '../common/values/diagnostics.ts';
import { dynamicType } from '../common/values/type.ts';
import { isWhollyKnown } from '../common/values/value.ts';
import type { RowResult } from '../workbench/import/types.ts';
import type { Project } from '../workbench/project.ts';
import { checkFields, type Expected } from './arguments.ts';
import { valueFromPlain } from './from-plain.ts';
import { plainDiagnostics } from './outcomes.ts';
import { plainChange } from './plain-plan.ts';
import type { ImportRowResult, ImportOptions, ImportResult, ImportRow } from './workspace-types.ts';

const ROW: Expected<Record<keyof ImportRow | 'id' | 'identity', unknown>> = {
  type: 'a string',
  name: 'a string',
  address: 'a string',
  provider: 'a string',
  id: 'a string',
  identity: 'a plain object',
};

function innerRow(row: ImportRow, index: number): InnerRow {
  checkFields(`rows[${index}]`, row, ROW);
  const { type, name, address, provider } = row;
  const { id, identity } = row as { id?: string; identity?: unknown };
  const refuse = (problem: string): never => fail('Invalid argument', `rows[${index}] ${problem}.`);
  if (typeof type !== 'string') refuse('needs a type');
  if ((id === undefined) === (identity === undefined)) refuse('needs either an id or an identity');
  if (id !== undefined) return { type, name, address, provider, object: { kind: 'id', id } };
  const value = valueFromPlain(`rows[${index}].identity`, identity, dynamicType);
  if (!isWhollyKnown(value)) refuse('has an identity that is unknown');
  return { type, name, address, provider, object: { kind: 'identity', json: printJson(valueToJson(value)) } };
}

function plainRow({ status, address, text, change, diagnostics }: RowResult): ImportRowResult {
  return {
    verdict: status as ImportRowResult['verdict'],
    ...(address !== undefined && { address }),
    ...(text !== undefined && { configuration: text }),
    ...(change && { change: plainChange(change) }),
    diagnostics: plainDiagnostics(diagnostics),
  };
}

export async function importRows(
  project: Project,
  rows: readonly ImportRow[],
  { signal, parallelism, configOnly, dryRun }: ImportOptions,
): Promise<ImportResult> {
  if (!Array.isArray(rows)) fail('Invalid argument', 'rows: an array is required.');
  const session = project.importing({ parallelism, mode: configOnly ? 'config-only' : 'state' });
  try {
    session.add(rows.map(innerRow));
    await session.check({ signal });
    signal?.throwIfAborted();
    const results = session.rows();
    if (results.some(({ status }) => status === 'cancelled')) fail('The workspace is closed');
    const { files } = await (dryRun || rows.length === 0 ? session.preview() : session.commit());
    return { rows: results.map(plainRow), files: files.map(({ name }) => name) };
  } finally {
    await session.close();
  }
}
