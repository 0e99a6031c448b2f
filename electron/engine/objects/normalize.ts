import { collectBlocks, mapNestedObjects } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { isNull, type Value } from '../../common/values/value.ts';
import { mapChildren } from '../../common/values/walk.ts';

/** The legacy SDK answers null for "no blocks", which a configuration can never evaluate to. */
export function normalizeBlocks(block: BlockSchema, object: Value): Value {
  if (block.blocks.size === 0) return object;
  return mapChildren(object, (child, step) => {
    const nested = step.kind === 'attribute' ? block.blocks.get(step.name) : undefined;
    if (!nested) return child;
    if (isNull(child))
      return nested.nesting === 'single' || nested.nesting === 'map' ? child : collectBlocks(nested, []);
    return mapNestedObjects(nested, child, [], (item) => normalizeBlocks(nested.block, item));
  });
}
