import { isUtf8 } from 'node:buffer';
import fs from 'node:fs/promises';
import path from 'node:path';
import { fail, messageOf, type SourceRange } from '../common/values/diagnostics.ts';
import { compareText } from '../common/values/text.ts';
import { checkLink } from './links.ts';
import type { Base } from './reach.ts';

export const MAX_SOURCE_BYTES = 16 * 1024 * 1024;

const EXTENSION = /\.(?:tf|tofu)(?:\.json)?$/;

/** Names that start with a dot are editors' leftovers. Those ending in `~` or `#` have no such extension. */
const isSourceName = (name: string): boolean => EXTENSION.test(name) && !name.startsWith('.');

export function startOfFile(file: string, line = 1): SourceRange {
  const start = { offset: 0, line, column: 1 };
  return { file, start, end: start };
}

/** The configuration files that count, in order: `a.tofu` hides `a.tf`, and `a.tofu.json` hides `a.tf.json`. */
export async function listSources(folder: string): Promise<string[]> {
  const entries = await fs
    .readdir(folder, { withFileTypes: true })
    .catch((error: unknown) => fail('Cannot read the folder', messageOf(error)));
  const names = new Set(
    entries.filter((entry) => isSourceName(entry.name) && !entry.isDirectory()).map(({ name }) => name),
  );
  const isHidden = (name: string): boolean => {
    const rival = name.replace(/\.tf(\.json)?$/, '.tofu$1');
    return rival !== name && names.has(rival);
  };
  return [...names].filter((name) => !isHidden(name)).sort(compareText);
}

function refuseEncoding(bytes: Buffer, file: string): void {
  const advice = 'Save it as UTF-8.';
  const range = startOfFile(file);
  // Without a byte-order mark, UTF-16 shows by the zero half of its first character.
  if (/^(?:fffe|feff|00..|..00)$/.test(bytes.toString('hex', 0, 2))) {
    fail('Unsupported file encoding', `${file} is saved as UTF-16 (or UTF-32). ${advice}`, { range });
  }
  if (isUtf8(bytes)) return;
  const line = bytes
    .toString('latin1')
    .split('\n')
    .findIndex((text) => !isUtf8(Buffer.from(text, 'latin1')));
  const detail = `Line ${line + 1} of ${file} is not valid UTF-8: it may be Windows-1252 or Latin-1. ${advice}`;
  fail('Unsupported file encoding', detail, { range: startOfFile(file, line + 1) });
}

/** A file's exact text, with its byte-order mark and line ends. Throws `DiagnosticError`. */
export async function readSource(folder: string, file: string): Promise<string> {
  const location = path.resolve(folder, file);
  const unreadable = (error: unknown): never => fail(`Cannot read ${file}`, messageOf(error));
  const stats = await fs.stat(location).catch(unreadable);
  // A pipe or a device may never end, or be empty the second time.
  if (!stats.isFile()) unreadable('It is not an ordinary file.');
  if (stats.size > MAX_SOURCE_BYTES) {
    fail('File too large', `${file} is larger than ${MAX_SOURCE_BYTES / 1024 ** 2} MiB. Split it up.`, {
      range: startOfFile(file),
    });
  }
  const bytes = await fs.readFile(location).catch(unreadable);
  refuseEncoding(bytes, file);
  return bytes.toString('utf8');
}

/** As `readSource`, for a file in a folder that is within reach. Where that has a limit, so have links. */
export async function readWithin(base: Base, file: string): Promise<string> {
  if (base.reach) await checkLink(base, file);
  return readSource(base.folder, file);
}

/** The configuration files directly in a folder, by name. Throws `DiagnosticError`. */
export async function readSources(folder: string): Promise<Map<string, string>> {
  const sources = new Map<string, string>();
  for (const name of await listSources(folder)) sources.set(name, await readSource(folder, name));
  return sources;
}
