import fs from 'node:fs/promises';
import path from 'node:path';
import { fail } from '../common/values/diagnostics.ts';
import { unlessMissing } from '../state/private-files.ts';
import { isWithin } from './files.ts';

const KINDS = [/\.(?:tf|tofu|hcl)(?:\.json)?$/, /\.tfvars(?:\.json)?$/];

const kindOf = (file: string): RegExp | string =>
  KINDS.find((kind) => kind.test(file)) ?? path.basename(file);

/**
 * Workspaces share files through links. But whoever wrote the folder chose where they lead, so one that leaves it
 * is followed only to a file of its own kind, and never to a key or a shell's profile.
 */
export async function checkLink(folder: string, name: string): Promise<void> {
  const file = path.join(folder, name);
  if (!(await unlessMissing(fs.lstat(file)))?.isSymbolicLink()) return;
  const target =
    (await unlessMissing(fs.realpath(file))) ??
    fail(`${name} is a link to nothing`, `There is no ${await fs.readlink(file)}. Mend or remove the link.`);
  if (isWithin(await fs.realpath(folder), target) || kindOf(target) === kindOf(file)) return;
  fail(
    `${name} is a link out of the workspace`,
    `It leads to ${target}, which is another kind of file. Replace the link with a copy, or name that file like the link.`,
  );
}
