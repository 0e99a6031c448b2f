// A draft is a block's body that is held in memory and stands in no file: a filter, a provider's settings, a try-out.
import { draftBody } from '../common/forms/draft-body.ts';
import { impliedType } from '../common/schema/implied-type.ts';
import type { BlockSchema } from '../common/schema/schema.ts';
import type { Block } from '../common/syntax/ast.ts';
import { type Diagnostic, fail } from '../common/values/diagnostics.ts';
import { unknownValue } from '../common/values/value.ts';
import { decodeBody, type Decoded } from '../language/blocks/decode.ts';
import { rangeOfPath } from '../language/blocks/locate.ts';
import type { Scope } from '../language/expressions/scope.ts';
import type { Base } from '../workspace/reach.ts';

/** Constants and built-in functions. */
export function constantScope({ folder, reach }: Base): Scope {
  return {
    resolve: ({ root, range }) =>
      fail('References not allowed', `There is nothing named ${root} to refer to here. Text needs quotes.`, {
        range,
      }),
    functions: {
      folder,
      reach,
      phase: 'apply',
      planTimestamp: new Date().toISOString().replace(/\.\d+/, ''),
    },
  };
}

/** The draft as a block, for a scope that has to see its references first. */
export function parseDraft(text: string): { block: Block; diagnostics: readonly Diagnostic[] } {
  const { file, block } = draftBody(text);
  return { block, diagnostics: file.diagnostics };
}

/** The value keeps its marks, and is unknown wherever there was an error. */
export function decodeDraft(text: string, schema: BlockSchema, scope: Scope): Decoded {
  const { block, diagnostics } = parseDraft(text);
  if (diagnostics.length > 0) return { value: unknownValue(impliedType(schema)), diagnostics };
  return decodeBody(block.body, schema, scope, block.headerRange);
}

/** Gives what a provider says about an argument the place in the text where that is written. */
export function placeInDraft(
  text: string,
  schema: BlockSchema,
  diagnostics: readonly Diagnostic[],
): Diagnostic[] {
  const { body } = parseDraft(text).block;
  return diagnostics.map((diagnostic) => {
    const range = diagnostic.range ?? rangeOfPath(body, schema, diagnostic.path ?? []);
    return range ? { ...diagnostic, range } : diagnostic;
  });
}
