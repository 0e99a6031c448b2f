import fs from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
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
  const damaged = (): never => fail(`${file} is damaged`, advice);
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch {
    damaged();
  }
  const found = Header.safeParse(json).data?.formatVersion ?? damaged();
  if (found > version) {
    throw new NewerFormatError([
      errorDiagnostic(
        `${file} is from a newer Provider Workbench`,
        `It has format ${found}, and this version reads format ${version}. ${advice}`,
      ),
    ]);
  }
  return z.safeParse(shape, json).data ?? damaged();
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
