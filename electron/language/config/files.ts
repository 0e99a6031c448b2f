import path from 'node:path';
import type { Body } from '../../common/syntax/ast.ts';
import { parseJsonExpression } from '../../common/syntax/json.ts';
import { parseFile } from '../../common/syntax/parse.ts';
import { type Diagnostic, diagnosticsOf } from '../../common/values/diagnostics.ts';
import { listSources, readSource, startOfFile } from '../../workspace/sources.ts';
import { jsonBody } from './body.ts';

export interface ParsedFile {
  /** Relative to the workspace folder. */
  readonly name: string;
  /** Absent if the file cannot be read. */
  readonly text?: string;
  readonly body: Body;
  readonly diagnostics: readonly Diagnostic[];
}

const emptyBody = (file: string): Body => ({ attributes: [], blocks: [], range: startOfFile(file) });

export function parseSource(text: string, name: string, isJsonFile = name.endsWith('.json')): ParsedFile {
  if (!isJsonFile) return { name, text, ...parseFile(text, name) };
  const { expression, diagnostics } = parseJsonExpression(text, name);
  try {
    return { name, text, diagnostics, body: expression ? jsonBody(expression, 'the file') : emptyBody(name) };
  } catch (error) {
    return { name, text, diagnostics: diagnosticsOf(error), body: emptyBody(name) };
  }
}

/** A module's files, in order. Throws `DiagnosticError` if its folder cannot be listed. */
export async function parseFolder(workspaceFolder: string, moduleFolder: string): Promise<ParsedFile[]> {
  const files: ParsedFile[] = [];
  for (const entry of await listSources(path.resolve(workspaceFolder, moduleFolder))) {
    const name = path.posix.join(moduleFolder, entry);
    files.push(
      await readSource(workspaceFolder, name).then(
        (text) => parseSource(text, name),
        (error: unknown) => ({ name, body: emptyBody(name), diagnostics: diagnosticsOf(error) }),
      ),
    );
  }
  return files;
}
