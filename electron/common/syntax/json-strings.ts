import { DiagnosticError, type SourceRange } from '../values/diagnostics.ts';
import type { Expression, TemplatePart } from './ast.ts';
import { isJson, jsonText } from './json.ts';
import { parseExpression } from './parse.ts';

/** The name of a property that is a comment where it stands in a block's body. */
export const COMMENT_PROPERTY = '//';

/** Escapes shift the offsets within a JSON string, so everything read from one has the string's range. */
function relocate(node: unknown, range: SourceRange): void {
  if (typeof node !== 'object' || node === null) return;
  if ('range' in node) node.range = range;
  for (const child of Object.values(node)) if (child !== range) relocate(child, range);
}

function parseAt(source: string, range: SourceRange): Expression {
  const { expression, diagnostics } = parseExpression(source, range.file);
  if (!expression) throw new DiagnosticError(diagnostics.map((diagnostic) => ({ ...diagnostic, range })));
  relocate(expression, range);
  return expression;
}

/** A heredoc is a template without escapes. The full stop shields its added line break from a strip marker. */
function templateParts(text: string, range: SourceRange): readonly TemplatePart[] {
  const longestRun = (text.match(/_+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const marker = '_'.repeat(longestRun + 1);
  const heredoc = parseAt(`<<${marker}\n${text}.\n${marker}`, range);
  const parts = heredoc.kind === 'template' ? [...heredoc.parts] : [];
  const last = parts.pop();
  const ending = last?.kind === 'text' ? last.text.slice(0, -'.\n'.length) : '';
  const endsInText = ending !== '' || !text.endsWith('}');
  return endsInText ? [...parts, { kind: 'text', text: ending, range }] : parts;
}

/** Reads the strings in a JSON value as templates. Throws `DiagnosticError`. Native syntax is left as it is. */
export function withTemplates(expression: Expression): Expression {
  if (!isJson(expression)) return expression;
  const { text = '' } = expression.json;
  if (expression.kind === 'template' && /[$%]\{/.test(text)) {
    return { ...expression, parts: templateParts(text, expression.range) };
  }
  if (expression.kind === 'tuple') return { ...expression, items: expression.items.map(withTemplates) };
  if (expression.kind !== 'object') return expression;
  const items = expression.items.map(({ key, value }) => ({
    key: withTemplates(key),
    value: jsonText(key) === COMMENT_PROPERTY ? orUnchanged(value, withTemplates) : withTemplates(value),
  }));
  return { ...expression, items };
}

function orUnchanged(expression: Expression, read: (expression: Expression) => Expression): Expression {
  try {
    return read(expression);
  } catch (error) {
    if (error instanceof DiagnosticError) return expression;
    throw error;
  }
}

/** Reads a JSON string as an expression, where a type, keyword or reference is due. Anything else stays. */
export function asNativeExpression(expression: Expression): Expression {
  const text = jsonText(expression);
  return text === undefined ? expression : orUnchanged(expression, ({ range }) => parseAt(text, range));
}
