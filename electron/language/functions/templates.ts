import type { Expression } from '../../common/syntax/ast.ts';
import { parseExpression } from '../../common/syntax/parse.ts';
import { isIdentifier } from '../../common/syntax/print.ts';
import type { SourceRange } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { dynamicType } from '../../common/values/type.ts';
import { isMapping, type Value } from '../../common/values/value.ts';
import { type CallContext, type FunctionDefinition, FunctionError, type Template } from './definition.ts';
import { readText } from './files.ts';
import { expectKind, type Family, text, textOf, typed } from './signature.ts';

const MAX_CACHED_TEMPLATES = 100;
/** Stands between the template and the line break that a heredoc must end with, out of a strip marker's reach. */
const ENDING = '.\n';
const parsed = new Map<string, Expression>();

/** The template is read as a heredoc, whose opening marker takes up the first line. */
const placeIn = (name: string, range: SourceRange | undefined): string =>
  `${name}, line ${Math.max(1, (range?.start.line ?? 0) - 1)}`;

function parseTemplate(whole: string, name: string): Expression {
  // From a carriage return that is not part of a line break, OpenTofu takes the rest as plain text.
  const [source = ''] = whole.split(/\r(?!\n)/, 1);
  const plain = whole.slice(source.length);
  let marker = 'END';
  while (source.includes(marker)) marker += marker;
  const { expression, diagnostics } = parseExpression(
    `<<${marker}\n${source.replace(/^\ufeff/, '')}${ENDING}${marker}`,
    name,
  );
  if (expression?.kind !== 'template') {
    const [problem] = diagnostics;
    throw new FunctionError(
      `${placeIn(name, problem?.range)}: ${problem?.summary}: ${problem?.detail}`,
      0,
      'the template has a syntax error',
    );
  }
  const parts = [...expression.parts];
  const last = parts.pop();
  if (last?.kind === 'text' && !(last.text === ENDING && source.endsWith('}') && !plain))
    parts.push({ ...last, text: last.text.slice(0, -ENDING.length) + plain });
  return { ...expression, parts };
}

function templateOf(source: string, name: string): Template {
  const expression = parsed.get(source) ?? parseTemplate(source, name);
  if (parsed.size >= MAX_CACHED_TEMPLATES) parsed.clear();
  parsed.set(source, expression);
  return { expression, describePlace: (range) => placeIn(name, range) };
}

function variablesOf(args: readonly Value[]): ReadonlyMap<string, Value> {
  const given = expectKind(args, 1, 'map', 'object');
  if (given.marks)
    throw new FunctionError(
      "it can't be sensitive or ephemeral as a whole; pass such values one by one, as in { name = value }",
      1,
    );
  const variables = isMapping(given) ? given.entries : new Map<string, Value>();
  const invalid = [...variables.keys()].find((name) => !isIdentifier(name));
  if (invalid === undefined) return variables;
  const rule = "a variable's name must start with a letter, and hold only letters, digits, _ and -";
  throw new FunctionError(`${JSON.stringify(invalid)} is not valid: ${rule}`, 1, rule);
}

function rendering(
  first: string,
  allowMarked: boolean,
  load: (given: string, context: CallContext) => Template,
): FunctionDefinition {
  return {
    parameters: [text(first, { allowMarked: true }), typed('vars', { allowMarked })],
    returns: dynamicType,
    call: (args, context) =>
      withMarks(context.render(load(textOf(args[0]), context), variablesOf(args)), args[0]?.marks),
  };
}

export const templateFunctions: Family = {
  templatefile: rendering('path', false, (given, context) => templateOf(readText(context, given), given)),
  templatestring: rendering('data', true, (given) => templateOf(given, 'the template')),
};
