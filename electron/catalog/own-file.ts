import fs from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../common/json/parse.ts';
import { DiagnosticError, errorDiagnostic, fail, messageOf } from '../common/values/diagnostics.ts';
import { writeAtomically } from '../workspace/files.ts';
import { readIfPresent } from './files.ts';

/** A JSON file of ours with a `formatVersion`. One that cannot be understood is never overwritten. */
export interface OwnFormat<Content> {
  readonly version: number;
  readonly shape: z.core.$ZodType<Content>;
  /** What the file is for, and what to do once it is deleted. */
  readonly advice: string;
}

export class NewerFormatError extends DiagnosticError {}

const Header = z.object({ formatVersion: z.number() });

export async function readOwnFile<Content>(
  file: string,
  { version, shape, advice }: OwnFormat<Content>,
): Promise<Content | undefined> {
  const text = await readIfPresent(file);
  if (text === undefined) return undefined;
  const damaged = (problem: string): never => fail(`${file} is damaged`, `${problem}. ${advice}`);
  let json: unknown;
  try {
    // Ours says where the fault is without quoting the text.
    parseJson(text.replace(/^\uFEFF/, ''));
    json = JSON.parse(text.trim());
  } catch (error) {
    damaged(`It is not valid JSON: ${messageOf(error)}`);
  }
  const found = Header.safeParse(json).data?.formatVersion ?? damaged('It has no formatVersion');
  if (found > version) {
    throw new NewerFormatError([
      errorDiagnostic(
        `${file} is from a newer Provider Workbench`,
        `It has format ${found}, and this version reads format ${version}. ${advice}`,
      ),
    ]);
  }
  const { data, error } = z.safeParse(shape, json);
  return data ?? damaged(`${z.core.toDotPath(error?.issues[0]?.path ?? [])} is missing or not understood`);
}

export async function writeOwnFile<Content>(
  file: string,
  { version }: OwnFormat<Content>,
  content: Content,
): Promise<void> {
  try {
    await fs.mkdir(path.dirname(file), { recursive: true });
    await writeAtomically(file, `${JSON.stringify({ formatVersion: version, ...content }, null, 2)}\n`);
  } catch (error) {
    fail(`Cannot write ${file}`, messageOf(error));
  }
}

/** For an edit that reads the file and writes it back, which other windows and `pwb` may be doing too. */
export async function editingOwnFile(file: string, edit: () => Promise<void>): Promise<void> {
  // Most commands only read, and need not load the native locks.
  const { whileEditing } = await import('../workspace/edit-lock.ts');
  // The write says what is wrong with the folder.
  await fs.mkdir(path.dirname(file), { recursive: true }).catch(() => undefined);
  await whileEditing(file, edit);
}
