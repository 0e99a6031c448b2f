import fs from 'node:fs/promises';
import path from 'node:path';
import type { Body } from '../../common/syntax/ast.ts';
import { parseJsonExpression } from '../../common/syntax/json.ts';
import { parseFile } from '../../common/syntax/parse.ts';
import { type Diagnostic, diagnosticsOf, errorDiagnostic } from '../../common/values/diagnostics.ts';
import type { Base } from '../../workspace/reach.ts';
import { listSources, readWithin, startOfFile } from '../../workspace/sources.ts';
import { jsonBody } from './body.ts';
import type { Report } from './report.ts';

export interface ParsedFile {
  /** Relative to the workspace folder. */
  readonly name: string;
  /** Absent if the file cannot be read. */
  readonly text?: string;
  readonly body: Body;
  readonly diagnostics: readonly Diagnostic[];
}

const emptyBody = (file: string): Body => ({ attributes: [], blocks: [], range: startOfFile(file) });

function parseNative(text: string, name: string): Pick<ParsedFile, 'body' | 'diagnostics'> {
  const lines = text.trimEnd();
  if (lines.includes('\n') || !lines.includes('\r')) return parseFile(text, name);
  // Such a file is one line, and empty if it starts with a comment: a plan would destroy all that it declares.
  const detail = `The lines of ${name} end in a lone carriage return (CR). Save it with LF or CRLF line ends.`;
  return {
    body: emptyBody(name),
    diagnostics: [errorDiagnostic('Unsupported line ends', detail, { range: startOfFile(name) })],
  };
}

export function parseSource(text: string, name: string, isJsonFile = name.endsWith('.json')): ParsedFile {
  if (!isJsonFile) return { name, text, ...parseNative(text, name) };
  const { expression, diagnostics } = parseJsonExpression(text, name);
  try {
    return { name, text, diagnostics, body: expression ? jsonBody(expression, 'the file') : emptyBody(name) };
  } catch (error) {
    return { name, text, diagnostics: diagnosticsOf(error), body: emptyBody(name) };
  }
}

export type Parse = (text: string, name: string) => ParsedFile;

/** Parses a file anew only when its text has changed. */
export function rememberingParse(): Parse {
  const latest = new Map<string, ParsedFile>();
  return (text, name) => {
    const known = latest.get(name);
    const file = known?.text === text ? known : parseSource(text, name);
    latest.set(name, file);
    return file;
  };
}

/** A module's files, in order. Throws `DiagnosticError` if its folder cannot be listed. */
export async function parseFolder(
  { folder, reach }: Base,
  moduleFolder: string,
  parse: Parse,
): Promise<ParsedFile[]> {
  const files: ParsedFile[] = [];
  for (const entry of await listSources(path.resolve(folder, moduleFolder))) {
    const name = path.posix.join(moduleFolder, entry);
    files.push(
      await readWithin({ folder, reach }, name).then(
        (text) => parse(text, name),
        (error: unknown) => ({ name, body: emptyBody(name), diagnostics: diagnosticsOf(error) }),
      ),
    );
  }
  return files;
}

export async function warnAboutExtensions(folder: string, report: Report): Promise<void> {
  for (const name of await fs.readdir(folder).catch(() => [])) {
    const [extension = ''] = /\.(?:tf|tofu|tfvars)(?:\.json)?$/i.exec(name) ?? [];
    if (name.startsWith('.') || extension === extension.toLowerCase()) continue;
    report.warn(
      `${name} is not read`,
      `As for the CLIs, the extension must be in lower case: ${extension.toLowerCase()}.`,
    );
  }
}
