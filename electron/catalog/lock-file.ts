import path from 'node:path';
import {
  formatProviderAddress,
  parseProviderAddress,
  type ProviderAddress,
  sameProvider,
} from '../common/addresses/provider.ts';
import type { Block } from '../common/syntax/ast.ts';
import { literalString } from '../common/syntax/literal.ts';
import { parseFile } from '../common/syntax/parse.ts';
import { quoteString } from '../common/syntax/print.ts';
import {
  DiagnosticError,
  fail,
  hasErrors,
  messageOf,
  type SourceRange,
} from '../common/values/diagnostics.ts';
import { writeAtomically } from '../workspace/files.ts';
import { checkLink } from '../workspace/links.ts';
import { createQueue } from '../workspace/queue.ts';
import type { Base } from '../workspace/reach.ts';
import { normalizeConstraints } from './constraints.ts';
import { readIfPresent } from './files.ts';
import { compareVersionTexts, parseVersion } from './versions.ts';

export const LOCK_FILE = '.terraform.lock.hcl';

const HEADER =
  '# This file is maintained automatically by "tofu init".\n# Manual edits may be lost in future updates.\n';

export interface LockEntry {
  /** With its host. */
  readonly address: ProviderAddress;
  readonly version: string;
  /** Those of every module, joined by commas, in any spelling. */
  readonly constraints: string;
  readonly hashes: readonly string[];
}

export interface LockedProvider extends Omit<LockEntry, 'constraints'> {
  /** Of the version. */
  readonly range: SourceRange;
  readonly block: Block;
}

function lockedBy(block: Block): LockedProvider {
  const refuse = (detail: string, range = block.headerRange): never =>
    fail('Invalid entry in the lock file', detail, { range });
  const address = parseProviderAddress(block.labels[0]?.value ?? '');
  const [attribute, listed] = ['version', 'hashes'].map((wanted) =>
    block.body.attributes.find(({ name }) => name === wanted),
  );
  const version = (attribute && literalString(attribute.expression)) ?? '';
  if (!address?.host || !attribute || !parseVersion(version))
    return refuse('It needs a full provider address and a version.');
  const list = listed?.expression;
  if (list && list.kind !== 'tuple') return refuse('Its hashes must be a list.', list.range);
  const hashes = (list?.items ?? []).map((item) => {
    const hash = literalString(item) ?? '';
    return /^\w+:/.test(hash) ? hash : refuse('A hash starts with its scheme, such as "h1:".', item.range);
  });
  return { address, version, hashes, range: attribute.range, block };
}

function parseLockFile(text: string): LockedProvider[] {
  // Its opening comment would swallow the whole file, and with it every check.
  if (text.includes('\r') && !text.includes('\n'))
    fail(`${LOCK_FILE} has no line feeds`, 'Its lines end in CR alone. Save it with LF or CRLF line ends.');
  const { body, diagnostics } = parseFile(text, LOCK_FILE);
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  const entries = body.blocks.filter(({ type }) => type === 'provider').map(lockedBy);
  for (const entry of entries) {
    if (entries.find(({ address }) => sameProvider(address, entry.address)) !== entry) {
      fail('Duplicate entry in the lock file', `${formatProviderAddress(entry.address)} is locked twice.`, {
        range: entry.block.headerRange,
      });
    }
  }
  return entries;
}

async function lockText(folder: string): Promise<string> {
  return (await readIfPresent(LOCK_FILE, folder)) ?? '';
}

/** The versions that a CLI's `init`, or an install of ours, settled on. */
export async function readLockFile(folder: string): Promise<LockedProvider[]> {
  return parseLockFile(await lockText(folder));
}

/** As `readLockFile`, for a caller that shows what is wrong with the file. Where there is a reach, links have limits. */
export async function readLockFileWithin(base: Base): Promise<LockedProvider[]> {
  if (base.reach) await checkLink(base, LOCK_FILE);
  return readLockFile(base.folder);
}

function entryLines({ address, version, constraints, hashes }: LockEntry): string[] {
  const normal = normalizeConstraints(constraints);
  const listed = [...new Set(hashes)].sort().map((hash) => `    ${quoteString(hash)},`);
  return [
    `provider ${quoteString(formatProviderAddress(address))} {`,
    `  version${normal ? '    ' : ''} = ${quoteString(version)}`,
    ...(normal ? [`  constraints = ${quoteString(normal)}`] : []),
    ...(listed.length > 0 ? ['  hashes = [', ...listed, '  ]'] : []),
    '}',
  ];
}

const sortKey = ({ host, namespace, type }: ProviderAddress): string => `${host} ${namespace} ${type}`;

/** The CLIs sort entries by address. A new one goes at the blank line above its successor, if there is one. */
function placeFor(
  address: ProviderAddress,
  text: string,
  entries: readonly LockedProvider[],
): number | undefined {
  const next = entries.findIndex((other) => sortKey(other.address) > sortKey(address));
  const from = entries[next - 1]?.block.range.end.offset ?? 0;
  const gap = text.slice(from, entries[next]?.block.range.start.offset ?? from);
  const blank = [...gap.matchAll(/\n(?=\r?\n)/g)].at(-1);
  return blank && !gap.includes('/*') ? from + blank.index + 1 : undefined;
}

/** An entry for the same version keeps its hashes, which may be other platforms'. No other text changes. */
export function withLockEntry(text: string, entry: LockEntry): string {
  const entries = parseLockFile(text);
  const old = entries.find(({ address }) => sameProvider(address, entry.address));
  const kept = old && compareVersionTexts(old.version, entry.version) === 0 ? old.hashes : [];
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const block = entryLines({ ...entry, hashes: [...kept, ...entry.hashes] }).join(newline);
  if (old)
    return text.slice(0, old.block.range.start.offset) + block + text.slice(old.block.range.end.offset);
  const place = placeFor(entry.address, text, entries);
  if (place !== undefined) return text.slice(0, place) + newline + block + newline + text.slice(place);
  const before = text === '' ? HEADER : text.endsWith('\n') ? text : text + newline;
  return before + newline + block + newline;
}

const inTurn = createQueue();

/** Adds or updates one entry, as `withLockEntry` does, and creates the file if need be. */
export function writeLockEntry({ folder, reach }: Base, entry: LockEntry): Promise<void> {
  return inTurn(async () => {
    await checkLink({ folder, reach }, LOCK_FILE);
    const file = path.join(folder, LOCK_FILE);
    await writeAtomically(file, withLockEntry(await lockText(folder), entry)).catch((error: unknown) =>
      fail(`Cannot write ${file}`, messageOf(error)),
    );
  });
}
