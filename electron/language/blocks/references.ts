import type { BlockSchema } from '../../common/schema/schema.ts';
import type { Body, Expression } from '../../common/syntax/ast.ts';
import { blockName } from '../../common/syntax/literal.ts';
import { referencesOf } from '../expressions/references.ts';
import type { Reference } from '../expressions/scope.ts';
import { nestedSchemaOf, readableItems, readDynamicBlock, unlessMalformed } from './body-items.ts';

/** Every reference in a block's arguments at any depth. */
export function bodyReferences(
  body: Body,
  schema: BlockSchema,
  iterators: readonly string[] = [],
): Reference[] {
  const free = (expression: Expression | undefined, bound: readonly string[]): Reference[] =>
    expression ? referencesOf(expression).filter(({ root }) => !bound.includes(root)) : [];
  const { attributes, blocks } = readableItems(body, schema);
  const nestedReferences = blocks.flatMap((block) => {
    const nested = nestedSchemaOf(schema, blockName(block));
    if (!nested) return [];
    if (block.type !== 'dynamic') return bodyReferences(block.body, nested.block, iterators);
    const dynamic = unlessMalformed(() => readDynamicBlock(block));
    if (!dynamic) return [];
    const inside = [...iterators, dynamic.iterator];
    return [
      ...free(dynamic.forEach, iterators),
      ...free(dynamic.labels, inside),
      ...bodyReferences(dynamic.content, nested.block, inside),
    ];
  });
  return [...attributes.flatMap(({ expression }) => free(expression, iterators)), ...nestedReferences];
}
