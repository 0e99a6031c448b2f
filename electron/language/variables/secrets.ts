import type { Attribute } from '../../common/syntax/ast.ts';
import { applyEdits } from '../../common/syntax/text-edit.ts';
import type { Diagnostic } from '../../common/values/diagnostics.ts';
import type { Module, Variable } from '../config/model.ts';

export const isSecret = ({ sensitive, ephemeral }: Variable): boolean => sensitive || ephemeral;

/** Keeps every offset and line. An undeclared name may be a secret's, mistyped, so its value goes too. */
export function maskValues(
  text: string,
  attributes: readonly Attribute[],
  variables: Module['variables'],
): string {
  const edits = attributes.flatMap(({ name, expression: { range } }) => {
    const variable = variables.get(name);
    if (variable && !isSecret(variable)) return [];
    const [start, end] = [range.start.offset, range.end.offset];
    return [{ start, end, text: text.slice(start, end).replace(/[^\r\n]/g, '*') }];
  });
  return applyEdits(text, edits);
}

/** The parser's and the evaluator's details quote what they found, which may be part of a secret. */
export function withoutQuotes(diagnostic: Diagnostic): Diagnostic {
  const detail =
    'The text is not shown, since it may be secret. Write constant values, with strings in double quotes.';
  return { ...diagnostic, detail };
}
