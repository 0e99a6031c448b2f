import { expect } from 'vitest';
import { temporaryFolder } from '../../../e2e/support/folders.ts';
import type { Expression } from '../../common/syntax/ast.ts';
import { printValue } from '../../common/syntax/print.ts';
import { isError } from '../../common/values/diagnostics.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { loadConfiguration } from './load.ts';

export type Files = Record<string, string | Uint8Array>;

export async function load(files: Files, env: NodeJS.ProcessEnv = {}) {
  const folder = temporaryFolder(files);
  const loaded = await loadConfiguration({ folder, env });
  const errors = loaded.diagnostics.filter(isError);
  return {
    ...loaded,
    ...loaded.configuration,
    folder,
    errors,
    summaries: errors.map((error) => error.summary),
  };
}

export async function loadClean(files: Files, env?: NodeJS.ProcessEnv) {
  const loaded = await load(files, env);
  expect(loaded.errors).toEqual([]);
  return loaded;
}

/** A constant's value, on one line. */
export const shown = (expression: Expression | undefined) =>
  expression && printValue(evaluateConstant(expression, 'the test')).replace(/\s+/g, ' ');
