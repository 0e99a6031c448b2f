import { isSymbol, type Token, tokensOf } from './lexer.ts';

export interface Highlight {
  readonly start: number;
  readonly end: number;
  readonly kind: 'comment' | 'keyword' | 'string' | 'number' | 'name' | 'reference' | 'punctuation';
}

const KEYWORDS = new Set(['true', 'false', 'null', 'for', 'in', 'if', 'else', 'endif', 'endfor']);

/** A word that starts a line and is followed by nothing but labels and a brace. */
function isBlockType(code: readonly Token[], index: number): boolean {
  if (index > 0 && code[index - 1]?.kind !== 'newline') return false;
  let next = index + 1;
  while (['name', 'openQuote', 'text', 'closeQuote'].includes(code[next]?.kind ?? '')) next++;
  return isSymbol(code[next], '{');
}

function kindOfWord(code: readonly Token[], index: number, word: string): Highlight['kind'] {
  const next = code[index + 1];
  if (isSymbol(code[index - 1], '.')) return 'reference';
  if (isSymbol(next, '=')) return 'name';
  if (KEYWORDS.has(word) || isBlockType(code, index)) return 'keyword';
  return isSymbol(next, '(') || isSymbol(next, '::') ? 'name' : 'reference';
}

function kindOf(code: readonly Token[], index: number, token: Token): Highlight['kind'] | undefined {
  switch (token.kind) {
    case 'name':
      return kindOfWord(code, index, token.text);
    case 'number':
    case 'comment':
      return token.kind;
    case 'openQuote':
    case 'closeQuote':
    case 'openHeredoc':
    case 'closeHeredoc':
    case 'text':
      return 'string';
    case 'symbol':
    case 'openInterpolation':
    case 'openDirective':
    case 'closeSequence':
      return 'punctuation';
    case 'invalid':
      return token.text.startsWith('/*') ? 'comment' : undefined;
    case 'newline':
    case 'brokenQuote':
    case 'end':
      return undefined;
  }
}

/**
 * Spans in order, without overlaps; some run over several lines. Block types are keywords, and the names of
 * attributes, keys and functions are names. Any text is accepted.
 */
export function highlight(text: string): Highlight[] {
  const tokens = [...tokensOf(text)];
  const spans: Highlight[] = [];
  for (const [index, token] of tokens.entries()) {
    const kind = kindOf(tokens, index, token);
    if (!kind) continue;
    const previous = spans.at(-1);
    const continues = previous?.kind === kind && previous.end === token.start;
    if (continues) spans.pop();
    spans.push({ start: continues ? previous.start : token.start, end: token.end, kind });
  }
  return spans;
}
