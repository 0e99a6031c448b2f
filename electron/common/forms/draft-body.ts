import type { Block } from '../syntax/ast.ts';
import type { Diagnostic } from '../values/diagnostics.ts';
import { type ParsedFile, parsedFile } from './outline.ts';

/** What the ranges in a draft's diagnostics call its text. */
export const DRAFT_FILE = 'draft';

/** For showing it away from the draft, where that name and its lines mean nothing. */
export const withoutDraftPlace = (diagnostic: Diagnostic): Diagnostic =>
  diagnostic.range?.file === DRAFT_FILE ? { ...diagnostic, range: undefined } : diagnostic;

/** Arguments and blocks that stand in no file, with the block that they would be the body of. */
export function draftBody(text: string): { file: ParsedFile; block: Block } {
  const file = parsedFile(DRAFT_FILE, text);
  const { body } = file;
  const headerRange = { ...body.range, end: body.range.start };
  return { file, block: { type: DRAFT_FILE, labels: [], body, headerRange, range: body.range } };
}
