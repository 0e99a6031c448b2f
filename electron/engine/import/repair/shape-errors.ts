import { holdsOne } from '../../../common/schema/block-values.ts';
import type { BlockSchema, Nested } from '../../../common/schema/schema.ts';
import { type Diagnostic, errorDiagnostic } from '../../../common/values/diagnostics.ts';
import { attributeStep, type Path } from '../../../common/values/path.ts';
import { attributeOf, isMapping, isNull, isUnknown, type Value } from '../../../common/values/value.ts';
import { childrenOf } from '../../../common/values/walk.ts';

function nestedErrors(nested: Nested, value: Value, path: Path): Diagnostic[] {
  if (holdsOne(nested)) return shapeErrors(nested.block, value, path);
  return childrenOf(value).flatMap(([step, item]) => shapeErrors(nested.block, item, [...path, step]));
}

/** What the language refuses in a block before any provider sees it. */
export function shapeErrors(block: BlockSchema, object: Value, at: Path = []): Diagnostic[] {
  if (!isMapping(object)) return [];
  const errors: Diagnostic[] = [];
  for (const [name, { required, nested }] of block.attributes) {
    if (!required && !nested) continue;
    const [value, path] = [attributeOf(object, name), [...at, attributeStep(name)]];
    if (required && isNull(value))
      errors.push(
        errorDiagnostic('Missing required argument', `The argument "${name}" is required.`, { path }),
      );
    if (nested) errors.push(...nestedErrors(nested, value, path));
  }
  for (const [name, nested] of block.blocks) {
    const [value, path] = [attributeOf(object, name), [...at, attributeStep(name)]];
    if (isUnknown(value)) continue;
    const count = holdsOne(nested) ? Number(!isNull(value)) : childrenOf(value).length;
    if (count < nested.minItems)
      errors.push(
        errorDiagnostic(`Too few ${name} blocks`, `It takes at least ${nested.minItems}.`, { path }),
      );
    if (nested.maxItems > 0 && count > nested.maxItems)
      errors.push(
        errorDiagnostic(`Too many ${name} blocks`, `It takes at most ${nested.maxItems}.`, { path }),
      );
    errors.push(...nestedErrors(nested, value, path));
  }
  return errors;
}
