import { type Diagnostic, DiagnosticError, fail, type SourceRange } from '../values/diagnostics.ts';
import type { Expression, ObjectItem } from './ast.ts';
import { failTooDeep, MAX_NESTING } from './cursor.ts';
import { BYTE_ORDER_MARK } from './lexer.ts';
import { createLocator } from './positions.ts';

/**
 * A value from a JSON file. Its place decides whether an object is a block or a value, and whether a string
 * is plain text, a template or an expression, so a string keeps its `text` however it was last read.
 */
export type JsonExpression = Expression & { readonly json: { readonly text?: string } };

export const isJson = (expression: Expression): expression is JsonExpression => 'json' in expression;

export const jsonText = (expression: Expression): string | undefined =>
  isJson(expression) ? expression.json.text : undefined;

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /null|true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const STRING_STOP = /["\\\n]/g;

function scalar(text: string, range: SourceRange): Expression {
  if (text === 'null') return { kind: 'null', range };
  if (text === 'true' || text === 'false') return { kind: 'bool', value: text === 'true', range };
  if (!text.startsWith('-')) return { kind: 'number', text, range };
  return { kind: 'unary', operator: '-', operand: scalar(text.slice(1), range), range };
}

function readDocument(source: string, file: string): JsonExpression {
  const locate = createLocator(source);
  let at = source.startsWith(BYTE_ORDER_MARK) ? 1 : 0;

  const rangeOf = (start: number, end = at): SourceRange => ({
    file,
    start: locate(start),
    end: locate(end),
  });

  const refuse = (expected: string): never => {
    const next = source[at] ?? '';
    const hint = next === '' ? ', but the file ends' : '/#'.includes(next) ? '. JSON has no comments' : '';
    return fail('Invalid JSON', `Expected ${expected}${hint}.`, { range: rangeOf(at, at + next.length) });
  };

  const peek = (): string | undefined => {
    SPACE.lastIndex = at;
    SPACE.test(source);
    at = SPACE.lastIndex;
    return source[at];
  };

  const take = (symbol: string): boolean => {
    const found = peek() === symbol;
    if (found) at++;
    return found;
  };

  const readString = (): JsonExpression => {
    const start = at++;
    for (let stop = '\\'; stop === '\\';) {
      STRING_STOP.lastIndex = at;
      at = STRING_STOP.exec(source)?.index ?? source.length;
      stop = source[at] ?? '\n';
      if (stop === '\n') refuse('a closing quote on this line');
      at += stop === '\\' ? 2 : 1;
    }
    const range = rangeOf(start);
    try {
      const text = JSON.parse(source.slice(start, at)) as string;
      return {
        kind: 'template',
        heredoc: false,
        parts: [{ kind: 'text', text, range }],
        range,
        json: { text },
      };
    } catch {
      return fail('Invalid JSON', 'This string holds an invalid escape or a control character.', { range });
    }
  };

  const readMembers = <Member>(closer: string, readMember: () => Member): Member[] => {
    const members: Member[] = [];
    if (take(closer)) return members;
    do {
      if (peek() === closer) refuse('another item. JSON allows no comma after the last one');
      members.push(readMember());
    } while (take(','));
    return take(closer) ? members : refuse(`"," or "${closer}"`);
  };

  const readProperty = (depth: number): ObjectItem => {
    const key = peek() === '"' ? readString() : refuse('a property name in double quotes');
    return take(':') ? { key, value: readValue(depth) } : refuse('":" after the property name');
  };

  const readValue = (depth: number): JsonExpression => {
    if (peek() === '"') return readString();
    const start = at;
    if (depth > MAX_NESTING) failTooDeep(rangeOf(start));
    if (take('[')) {
      const items = readMembers(']', () => readValue(depth + 1));
      return { kind: 'tuple', items, range: rangeOf(start), json: {} };
    }
    if (take('{')) {
      const items = readMembers('}', () => readProperty(depth + 1));
      return { kind: 'object', items, range: rangeOf(start), json: {} };
    }
    SCALAR.lastIndex = at;
    const text = SCALAR.exec(source)?.[0] ?? refuse('a value');
    at += text.length;
    return { ...scalar(text, rangeOf(start)), json: {} };
  };

  const document = readValue(1);
  return peek() === undefined ? document : refuse('the end of the file');
}

/** Reads JSON with ranges, keeping repeated properties. Its strings come out as plain text. */
export function parseJsonExpression(
  text: string,
  file: string,
): { expression?: JsonExpression; diagnostics: Diagnostic[] } {
  try {
    return { expression: readDocument(text, file), diagnostics: [] };
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return { diagnostics: [...error.diagnostics] };
  }
}
