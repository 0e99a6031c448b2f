import { attributeAsBlocks } from '../../common/schema/block-values.ts';
import type { BlockSchema, Nested } from '../../common/schema/schema.ts';
import type { Block, Body, Expression } from '../../common/syntax/ast.ts';
import { blockName, traversalOf } from '../../common/syntax/literal.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { asNativeExpression, splitBody } from '../config/body.ts';

export const labelCount = ({ nesting }: Nested): number => (nesting === 'map' ? 1 : 0);

/** The body's arguments and blocks. In a JSON file, only the schema tells them apart. */
export function itemsOf(body: Body, schema: BlockSchema): Body {
  return splitBody(body, (name) => {
    const nested = schema.blocks.get(name);
    return nested ? labelCount(nested) : name === 'dynamic' && !schema.attributes.has(name) ? 1 : undefined;
  });
}

/** For looking around: what is malformed is left for decoding to report. */
export function unlessMalformed<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DiagnosticError) return undefined;
    throw error;
  }
}

export function readableItems(body: Body, schema: BlockSchema): Body {
  return unlessMalformed(() => itemsOf(body, schema)) ?? { ...body, attributes: [], blocks: [] };
}

export function nestedSchemaOf(schema: BlockSchema, name: string): Nested | undefined {
  const attribute = schema.attributes.get(name);
  return attribute ? attributeAsBlocks(attribute) : schema.blocks.get(name);
}

export interface DynamicBlock {
  readonly forEach: Expression;
  readonly iterator: string;
  readonly labels?: Expression;
  readonly content: Body;
}

const DYNAMIC_ARGUMENTS = ['for_each', 'iterator', 'labels'];

export function readDynamicBlock(block: Block): DynamicBlock {
  const { attributes, blocks } = splitBody(block.body, (name) => (name === 'content' ? 0 : undefined));
  const whole = { range: block.headerRange };
  const stray = attributes.find(({ name }) => !DYNAMIC_ARGUMENTS.includes(name));
  if (stray) {
    const detail = `A dynamic block has no argument "${stray.name}".${didYouMean(stray.name, DYNAMIC_ARGUMENTS)}`;
    fail('Unsupported argument', detail, { range: stray.nameRange });
  }
  const [forEach, iterator, labels] = DYNAMIC_ARGUMENTS.map(
    (wanted) => attributes.find(({ name }) => name === wanted)?.expression,
  );
  if (!forEach) fail('Missing required argument', 'A dynamic block needs "for_each".', whole);
  const [content] = blocks;
  if (
    block.labels.length !== 1 ||
    blocks.length !== 1 ||
    content?.type !== 'content' ||
    content.labels.length > 0
  ) {
    fail(
      'Invalid dynamic block',
      'A dynamic block has one label, and holds exactly one "content" block.',
      whole,
    );
  }
  const named = iterator && traversalOf(asNativeExpression(iterator));
  if (iterator && named?.steps.length !== 0) {
    fail('Invalid iterator name', 'The iterator is a single name, without quotes.', {
      range: iterator.range,
    });
  }
  return { forEach, iterator: named?.root ?? blockName(block), labels, content: content.body };
}
