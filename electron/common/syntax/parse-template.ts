import { fail, type SourceRange } from '../values/diagnostics.ts';
import type { Expression, ExpressionOf, TemplatePart } from './ast.ts';
import type { Cursor } from './cursor.ts';
import type { Token } from './lexer.ts';
import { trimSpaceEnd, trimSpaceStart } from './space.ts';
import { decodeHeredoc, decodeQuoted, removeCommonIndentation } from './template-text.ts';

type ExpressionReader = (cursor: Cursor) => Expression;
type LoopHeader = Pick<ExpressionOf<'for'>, 'keyName' | 'valueName' | 'collection'>;

type Sequence =
  | { readonly kind: 'interpolation'; readonly expression: Expression }
  | { readonly kind: 'if'; readonly condition: Expression }
  | ({ readonly kind: 'for' } & LoopHeader)
  | { readonly kind: 'else' | 'endif' | 'endfor' };

/** A template before its directives are paired up. */
type Piece = { readonly range: SourceRange } & (Sequence | { readonly kind: 'text'; text: string });

/** What follows the word `for`, in an expression or a directive. */
export function readLoopHeader(cursor: Cursor, readExpression: ExpressionReader): LoopHeader {
  const first = cursor.expectKind('name', 'a variable name after "for"').text;
  const names = cursor.accept(',')
    ? { keyName: first, valueName: cursor.expectKind('name', 'a second variable name after ","').text }
    : { valueName: first };
  if (!cursor.acceptKeyword('in')) cursor.unexpected('"in" after the variable name');
  return { ...names, collection: readExpression(cursor) };
}

export function readTemplate(cursor: Cursor, readExpression: ExpressionReader): ExpressionOf<'template'> {
  const opener = cursor.read();
  const pieces = readPieces(cursor, opener, readExpression);
  if (opener.text.startsWith('<<-')) removeCommonIndentation(pieces);
  // The copy drops the spare capacity that pushing leaves, which is most of a short array's size.
  const parts = nestParts(cursor, pieces.reverse()).slice();
  const stray = pieces.pop();
  if (stray) {
    fail('Unexpected directive', `This %{ ${stray.kind} } has no directive to belong to.`, {
      range: stray.range,
    });
  }
  const range = cursor.rangeFrom(cursor.startOf(opener));
  return { kind: 'template', heredoc: opener.kind === 'openHeredoc', parts, range };
}

function readPieces(cursor: Cursor, opener: Token, readExpression: ExpressionReader): Piece[] {
  const pieces: Piece[] = [];
  let stripNext = false;
  for (;;) {
    const token = cursor.peek();
    if (token.kind === 'invalid') cursor.unexpected('text');
    if (token.kind === 'end' || token.kind === 'brokenQuote') failUnclosed(cursor, opener);
    cursor.read();
    if (token.kind === 'closeQuote' || token.kind === 'closeHeredoc') return pieces;
    if (token.kind === 'text') {
      const text = opener.kind === 'openQuote' ? decodeQuoted(cursor, token) : decodeHeredoc(token);
      pieces.push({
        kind: 'text',
        text: stripNext ? trimSpaceStart(text) : text,
        range: cursor.rangeOf(token),
      });
      stripNext = false;
      continue;
    }
    const previous = pieces.at(-1);
    if (token.text.endsWith('~') && previous?.kind === 'text') previous.text = trimSpaceEnd(previous.text);
    stripNext = cursor.within('ignored', () => {
      const sequence: Sequence =
        token.kind === 'openDirective'
          ? readDirective(cursor, readExpression)
          : { kind: 'interpolation', expression: readExpression(cursor) };
      const closer = cursor.expectKind('closeSequence', `"}" to close the "${token.text}"`);
      pieces.push(Object.assign(sequence, { range: cursor.rangeFrom(cursor.startOf(token)) }));
      return closer.text.startsWith('~');
    });
  }
}

function failUnclosed(cursor: Cursor, opener: Token): never {
  const subject = { range: cursor.rangeOf(opener) };
  if (opener.kind === 'openQuote') {
    fail(
      'Unclosed string',
      'Expected a closing quote on this line. For a line break, use \\n or a heredoc.',
      subject,
    );
  }
  const marker = opener.text.replace(/^<<-?/, '').trimEnd();
  fail('Unclosed heredoc', `Expected ${marker} on a line of its own, followed by a line break.`, subject);
}

function readDirective(cursor: Cursor, readExpression: ExpressionReader): Sequence {
  if (cursor.acceptKeyword('if')) return { kind: 'if', condition: readExpression(cursor) };
  if (cursor.acceptKeyword('for')) return { kind: 'for', ...readLoopHeader(cursor, readExpression) };
  for (const kind of ['else', 'endif', 'endfor'] as const) if (cursor.acceptKeyword(kind)) return { kind };
  return cursor.unexpected('"if", "else", "endif", "for" or "endfor"');
}

/** Takes pieces off the end of `remaining`, up to a directive that continues or closes an outer one. */
function nestParts(cursor: Cursor, remaining: Piece[]): TemplatePart[] {
  const parts: TemplatePart[] = [];
  for (let piece = remaining.pop(); piece; piece = remaining.pop()) {
    const previous = parts.at(-1);
    if (piece.kind === 'text' && previous?.kind === 'text') {
      const range = { ...previous.range, end: piece.range.end };
      parts[parts.length - 1] = { kind: 'text', text: previous.text + piece.text, range };
    } else if (piece.kind === 'text' || piece.kind === 'interpolation') {
      parts.push(piece);
    } else if (piece.kind === 'if' || piece.kind === 'for') {
      parts.push(nestDirective(cursor, piece, remaining));
    } else {
      remaining.push(piece);
      break;
    }
  }
  return parts;
}

function nestDirective(
  cursor: Cursor,
  opener: Extract<Piece, { kind: 'if' | 'for' }>,
  remaining: Piece[],
): TemplatePart {
  cursor.descend();
  const parts = nestParts(cursor, remaining);
  let closer = remaining.pop();
  let whenFalse: TemplatePart[] = [];
  if (opener.kind === 'if' && closer?.kind === 'else') {
    whenFalse = nestParts(cursor, remaining);
    closer = remaining.pop();
  }
  cursor.ascend();
  if (closer?.kind !== `end${opener.kind}`) {
    const found = closer ? `%{ ${closer.kind} }` : 'the end of the template';
    fail('Unclosed directive', `Expected %{ end${opener.kind} }, but found ${found}.`, {
      range: (closer ?? opener).range,
    });
  }
  const range = { ...opener.range, end: closer.range.end };
  return opener.kind === 'if'
    ? { ...opener, whenTrue: parts, whenFalse, range }
    : { ...opener, parts, range };
}
