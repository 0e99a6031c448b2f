import { DiagnosticError } from '../values/diagnostics.ts';
import { type Token, tokensOf } from './lexer.ts';
import { bracketBalance, isLineComment, linesOf } from './lines.ts';
import { parseExpression } from './parse.ts';
import { applyEdits, type TextEdit } from './text-edit.ts';

/** An expression's source, checked and ready to be put in a file. */
export interface Snippet {
  readonly source: string;
  /** It ends in a heredoc or a line comment, so nothing else may follow on its last line. */
  readonly needsLineBreak: boolean;
}

/** The file name in diagnostics about source that is not in a file yet. */
export const NEW_SOURCE = '<new text>';

/** A heredoc's closing marker is only recognised with a line break after it. */
const terminated = (source: string): string => `${source}\n`;

export function endsWithLine(source: string): boolean {
  const last = [...tokensOf(terminated(source))].at(-2);
  return last?.kind === 'closeHeredoc' || isLineComment(last);
}

function hasBareLineBreak(source: string): boolean {
  let balance = 0;
  for (const { tokens } of [...linesOf(terminated(source))].slice(0, -1)) {
    balance += bracketBalance(tokens);
    if (balance === 0) return true;
  }
  return false;
}

/** Throws unless the source is one expression: anything else could damage the text around it. */
export function snippetOf(expressionSource: string): Snippet {
  const source = expressionSource.trim();
  const { diagnostics } = parseExpression(source, NEW_SOURCE);
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
  if (!hasBareLineBreak(source)) return { source, needsLineBreak: endsWithLine(source) };
  return { source: `(\n  ${reindent(source, '  ', '\n')}\n)`, needsLineBreak: false };
}

/**
 * Gives the lines after the first this indentation in place of the one they share, and these line breaks.
 * What is in a heredoc is part of its value and stays as it is.
 */
export function reindent(source: string, indent: string, lineBreak: string): string {
  const text = terminated(source);
  const edits: TextEdit[] = [];
  const lineOpeners: { lineStart: number; token: Token }[] = [];
  let openHeredocs = 0;
  let previous: Token | undefined;
  for (const token of tokensOf(text)) {
    const { kind, start, end } = token;
    if (openHeredocs === 0 && previous?.kind === 'newline') {
      if (kind === 'newline') edits.push({ start: previous.end, end: start, text: '' });
      else lineOpeners.push({ lineStart: previous.end, token });
    }
    if (openHeredocs === 0 && (kind === 'newline' || kind === 'comment' || kind === 'openHeredoc')) {
      edits.push({ start, end, text: token.text.replace(/\r?\n/g, lineBreak) });
    }
    if (kind === 'openHeredoc') openHeredocs++;
    if (kind === 'closeHeredoc') openHeredocs--;
    previous = token;
  }
  const shared = lineOpeners.reduce(
    (least, { lineStart, token }) => Math.min(least, token.start - lineStart),
    Infinity,
  );
  for (const { lineStart } of lineOpeners)
    edits.push({ start: lineStart, end: lineStart + shared, text: indent });
  return applyEdits(text, edits).slice(0, -lineBreak.length);
}
