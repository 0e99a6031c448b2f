import { readlinkSync, realpathSync, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { DiagnosticError, diagnosticsOf, fail } from '../common/values/diagnostics.ts';
import { errorCode, unlessMissing } from '../state/private-files.ts';
import { isWithin } from './files.ts';
import { type Base, checkReach } from './reach.ts';

const MAX_LINKS = 64;
const KINDS = [/\.(?:tf|tofu|hcl)(?:\.json)?$/, /\.tfvars(?:\.json)?$/];

const kindOf = (file: string): RegExp | string =>
  KINDS.find((kind) => kind.test(file)) ?? path.basename(file);

/**
 * Workspaces share files through links. But whoever wrote the folder chose where they lead, so one that leaves it
 * is followed only to a file of its own kind, and never to a key or a shell's profile. That file must
 * also be within reach: for writing, if the link lies in the root module.
 */
export async function checkLink({ folder, reach }: Base, name: string): Promise<void> {
  const file = path.resolve(folder, name);
  if (!(await unlessMissing(fs.lstat(file)))?.isSymbolicLink()) return;
  const target =
    (await unlessMissing(fs.realpath(file))) ??
    fail(`${name} is a link to nothing`, `There is no ${await fs.readlink(file)}. Mend or remove the link.`);
  if (isWithin(await fs.realpath(folder), target)) return;
  if (kindOf(target) !== kindOf(file))
    fail(
      `${name} is a link out of the workspace`,
      `It leads to ${target}, which is another kind of file. Replace the link with a copy, or name that file like the link.`,
    );
  const access = name === path.basename(name) ? 'write' : 'read';
  checkReach(reach, target, { what: `The target of ${name}`, access });
}

/** Fails for all of them at once, so that the user is asked once. */
export async function checkLinks(base: Base, names: readonly string[]): Promise<void> {
  const found = await Promise.all(names.map((name) => checkLink(base, name).then(() => [], diagnosticsOf)));
  if (found.flat().length > 0) throw new DiagnosticError(found.flat());
}

export function linkTarget(file: string): string | undefined {
  try {
    return readlinkSync(file);
  } catch {
    return undefined;
  }
}

/** Every path on the way to a file, link by link. The last is where it is, or would be made. */
export function wayTo(file: string): string[] {
  let reached = path.parse(path.resolve(file)).root;
  const ahead = path.resolve(file).slice(reached.length).split(path.sep);
  const way: string[] = [];
  for (let links = 0; ahead.length > 0 && links < MAX_LINKS;) {
    const next = path.join(reached, ahead.shift() ?? '');
    way.push(next);
    const target = linkTarget(next);
    if (target === undefined) reached = next;
    else {
      const { root } = path.parse(target);
      reached = root || reached;
      ahead.unshift(...target.slice(root.length).split(path.sep));
      links++;
    }
  }
  return way;
}

const isTooLong = (error: unknown): boolean => errorCode(error) === 'ENAMETOOLONG';

function isTooLongToOpen(file: string): boolean {
  try {
    statSync(file);
    return false;
  } catch (error) {
    return isTooLong(error);
  }
}

/** The real path, also of a file that does not exist and through a link to nothing. Throws `DiagnosticError`. */
export function destinationOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch (error) {
    // The system follows links to any depth, but those past the longest path cannot be read, and may lead anywhere.
    if (isTooLong(error) && !isTooLongToOpen(file))
      fail('A link cannot be followed', 'It leads deeper than the longest path that this system can name.');
    return wayTo(file).at(-1) ?? file;
  }
}
