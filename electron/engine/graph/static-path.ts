import { holdsOne } from '../../common/schema/block-values.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import { type Path, stepSelector } from '../../common/values/path.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { describeType, type Type } from '../../common/values/type.ts';

function checkTypePath(type: Type, [step, ...rest]: Path, range: SourceRange): void {
  if (step === undefined || type.kind === 'dynamic') return;
  const selector = String(stepSelector(step));
  if (type.kind === 'map' || (type.kind === 'list' && /^\d+$/.test(selector))) {
    checkTypePath(type.element, rest, range);
    return;
  }
  const inner =
    type.kind === 'object'
      ? type.attributes.get(selector)
      : type.kind === 'tuple'
        ? type.elements[Number(selector)]
        : undefined;
  if (inner) checkTypePath(inner, rest, range);
  else if (type.kind === 'object') {
    const detail = `There is no attribute named "${selector}".${didYouMean(selector, type.attributes.keys())}`;
    fail('Unsupported attribute', detail, { range });
  } else {
    const hint = type.kind === 'set' ? ' Its elements have no keys: use a for expression, or tolist().' : '';
    fail('Invalid index', `A value of type ${describeType(type)} has no element "${selector}".${hint}`, {
      range,
    });
  }
}

/** Throws if no object of this schema could have something at the path. */
export function checkSchemaPath(block: BlockSchema, path: Path, range: SourceRange): void {
  const [step, ...rest] = path;
  const nested = step?.kind === 'attribute' ? block.blocks.get(step.name) : undefined;
  if (nested && holdsOne(nested)) checkSchemaPath(nested.block, rest, range);
  else checkTypePath(impliedType(block), path, range);
}
