import type { BlockSchema } from '../../common/schema/schema.ts';
import type { Body } from '../../common/syntax/ast.ts';
import { blockName } from '../../common/syntax/literal.ts';
import type { SourceRange } from '../../common/values/diagnostics.ts';
import { attributeStep, indexStep, keyStep, type Path, stepSelector } from '../../common/values/path.ts';
import { readableItems, nestedSchemaOf } from './body-items.ts';

/** Where the value at a path is written, as nearly as the text can tell. */
export function rangeOfPath(body: Body, schema: BlockSchema, [step, ...rest]: Path): SourceRange | undefined {
  if (step === undefined) return undefined;
  const name = String(stepSelector(step));
  const { attributes, blocks } = readableItems(body, schema);
  const attribute = attributes.find((candidate) => candidate.name === name);
  if (attribute) return attribute.expression.range;

  const nested = nestedSchemaOf(schema, name);
  const written = blocks.filter((block) => blockName(block) === name);
  const [first] = written;
  if (!nested || !first || written.some(({ type }) => type === 'dynamic')) return first?.headerRange;
  const [next] = rest;
  let block: typeof first | undefined = written.length === 1 ? first : undefined;
  if (next?.kind === 'key') block = written.find(({ labels }) => labels[0]?.value === next.key);
  else if (next?.kind === 'index' && nested.nesting === 'list') block = written[next.index];
  const inner = next?.kind === 'attribute' ? rest : rest.slice(1);
  return (block && rangeOfPath(block.body, nested.block, inner)) ?? (block ?? first).headerRange;
}

const contains = (outer: SourceRange, { file, start }: SourceRange): boolean =>
  outer.file === file && outer.start.offset <= start.offset && start.offset < outer.end.offset;

/** The argument that a piece of source belongs to, counting blocks in the order they are written. */
export function pathOfRange(body: Body, schema: BlockSchema, range: SourceRange): Path {
  const { attributes, blocks } = readableItems(body, schema);
  const attribute = attributes.find((candidate) => contains(candidate.range, range));
  if (attribute) return [attributeStep(attribute.name)];
  const block = blocks.find((candidate) => contains(candidate.range, range));
  if (!block) return [];
  const nested = nestedSchemaOf(schema, block.type);
  const step = attributeStep(blockName(block));
  if (!nested) return [step];
  const position = blocks.filter(({ type }) => type === block.type).indexOf(block);
  const which = nested.nesting === 'map' ? [keyStep(block.labels[0]?.value ?? '')] : [indexStep(position)];
  const single = nested.nesting === 'single' || nested.nesting === 'group';
  return [step, ...(single ? [] : which), ...pathOfRange(block.body, nested.block, range)];
}
