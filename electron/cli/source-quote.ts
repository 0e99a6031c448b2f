import fs from 'node:fs';
import path from 'node:path';
import type { SourceRange } from '../common/values/diagnostics.ts';

/** The text of a file that a diagnostic points into, if it can be shown. */
export type SourceReader = (file: string) => string | undefined;

/** Variable files hold secrets, so only configuration is quoted. */
const QUOTABLE = /\.(?:tf|tofu)(?:\.json)?$|\.lock\.hcl$/;

export function sourceReader(folder: string): SourceReader {
  const texts = new Map<string, string | undefined>();
  const read = (file: string): string | undefined => {
    try {
      return QUOTABLE.test(file) ? fs.readFileSync(path.resolve(folder, file), 'utf8') : undefined;
    } catch {
      // The diagnostic is still of use without its quote.
      return undefined;
    }
  };
  return (file) => {
    if (!texts.has(file)) texts.set(file, read(file));
    return texts.get(file);
  };
}

/** The whole lines that a range touches, cut at its ends. */
export interface Quote {
  readonly lead: string;
  readonly marked: string;
  readonly trail: string;
}

export function quoteRange(text: string, { start, end }: SourceRange): Quote {
  const lineStart = text.slice(0, start.offset).lastIndexOf('\n') + 1;
  const marked = text.slice(start.offset, end.offset).replace(/\r?\n$/, '');
  const [trail = ''] = /^[^\r\n]*/.exec(text.slice(start.offset + marked.length)) ?? [];
  return { lead: text.slice(lineStart, start.offset).replace(/^\uFEFF/, ''), marked, trail };
}
