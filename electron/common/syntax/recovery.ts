import { IDENTIFIER_PATTERN, isSymbol, tokensOf } from './lexer.ts';

const BLOCK_HEADER = String.raw`${IDENTIFIER_PATTERN}(?:[ \t]*"[^"\n]*"|[ \t]+${IDENTIFIER_PATTERN}){0,8}[ \t]*\{`;
const ITEM_HERE = new RegExp(String.raw`${BLOCK_HEADER}|${IDENTIFIER_PATTERN}[ \t]*=(?![=>])`, 'uy');
const UNINDENTED_BLOCK_HERE = new RegExp(String.raw`(?<=\n)${BLOCK_HEADER}`, 'uy');
const UNINDENTED_BLOCK = new RegExp(UNINDENTED_BLOCK_HERE.source, 'gu');

function search(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.index;
}

/**
 * Where to go on after the top-level item at `itemStart` failed: past its closing brace, or else, when a
 * brace, heredoc or comment is left open, at the next block that is not indented.
 */
export function findResumeOffset(text: string, itemStart: number): number {
  let openBraces = 0;
  let startsLine = false;
  let endsInText = false;
  let unindentedBlock: number | undefined;
  for (const token of tokensOf(text, itemStart)) {
    if (startsLine && token.kind === 'name') {
      if (openBraces <= 0 && search(ITEM_HERE, text, token.start) !== undefined) return token.start;
      unindentedBlock ??= search(UNINDENTED_BLOCK_HERE, text, token.start);
    }
    if (isSymbol(token, '{')) openBraces++;
    if (isSymbol(token, '}')) openBraces--;
    startsLine = token.kind === 'newline';
    endsInText = token.kind === 'text' || token.kind === 'invalid';
  }
  if (openBraces <= 0 && !endsInText) return text.length;
  return unindentedBlock ?? search(UNINDENTED_BLOCK, text, itemStart + 1) ?? text.length;
}
