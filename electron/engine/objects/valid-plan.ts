import { holdsOne } from '../../common/schema/block-values.ts';
import type { AttributeSchema, BlockSchema, Nested } from '../../common/schema/schema.ts';
import { valuesIdentical } from '../../common/values/equality.ts';
import { attributeStep, type Path } from '../../common/values/path.ts';
import {
  attributeOf,
  isNull,
  isUnknown,
  isWhollyKnown,
  nullValue,
  type Value,
} from '../../common/values/value.ts';
import { childAt, childrenOf } from '../../common/values/walk.ts';
import type { Violation } from './violation.ts';

interface Versions {
  readonly prior: Value;
  readonly config: Value;
  readonly planned: Value;
}

function* checkNested(
  nested: Nested,
  { prior, config, planned }: Versions,
  path: Path,
  isBlock: boolean,
): Generator<Violation> {
  if (isUnknown(planned) !== isUnknown(config)) {
    yield {
      path,
      rule: `was planned as ${isUnknown(planned) ? 'unknown' : 'known'}, unlike its configuration`,
    };
  } else if (holdsOne(nested) || isNull(planned) || isNull(config)) {
    yield* checkObject(nested.block, { prior, config, planned }, path);
  } else if (nested.nesting === 'set') {
    const elements = childrenOf(planned);
    if (isBlock && elements.some(([, element]) => isUnknown(element)))
      yield { path, rule: 'has a wholly unknown block' };
    if (
      !isBlock &&
      isWhollyKnown(planned) &&
      isWhollyKnown(config) &&
      elements.length !== childrenOf(config).length
    ) {
      yield { path, rule: 'was planned with another number of elements than configured' };
    }
  } else if (childrenOf(planned).length !== childrenOf(config).length) {
    yield { path, rule: 'was planned with another number of elements than configured' };
  } else {
    for (const [step, element] of childrenOf(planned)) {
      const versions = {
        prior: childAt(prior, step) ?? nullValue(),
        config: childAt(config, step) ?? nullValue(),
        planned: element,
      };
      yield* checkObject(nested.block, versions, [...path, step]);
    }
  }
}

function* checkAttribute(attribute: AttributeSchema, versions: Versions, path: Path): Generator<Violation> {
  const { prior, config, planned } = versions;
  if (attribute.writeOnly) {
    if (!isNull(planned)) yield { path, rule: 'is write-only, but was planned with a value' };
    return;
  }
  if (valuesIdentical(planned, config)) return;
  // Keeping the prior value is how a provider says that the configured one means the same.
  if (isNull(config) ? attribute.computed : !isNull(prior) && valuesIdentical(planned, prior)) return;
  if (attribute.nested) yield* checkNested(attribute.nested, versions, path, false);
  else
    yield {
      path,
      rule: isNull(config)
        ? 'was planned with a value, but is neither configured nor computed'
        : 'was planned as neither its configured nor its prior value',
      expected: config,
      actual: planned,
    };
}

function* checkObject(
  block: BlockSchema,
  { prior, config, planned }: Versions,
  path: Path,
): Generator<Violation> {
  if (isNull(planned) !== isNull(config)) {
    yield {
      path,
      rule: isNull(planned)
        ? 'is configured, but was planned as absent'
        : 'is not configured, but was planned',
    };
  }
  if (isNull(planned) || isNull(config)) return;
  const member = (name: string): Versions => ({
    prior: attributeOf(prior, name),
    config: attributeOf(config, name),
    planned: attributeOf(planned, name),
  });
  for (const [name, attribute] of block.attributes) {
    yield* checkAttribute(attribute, member(name), [...path, attributeStep(name)]);
  }
  for (const [name, nested] of block.blocks) {
    const versions = member(name);
    if (isUnknown(versions.config) && isUnknown(versions.planned)) continue;
    yield* checkNested(nested, versions, [...path, attributeStep(name)], true);
  }
}

/** Where a planned object is not one that its configuration could lead to. */
export const planViolations = (block: BlockSchema, versions: Versions): Violation[] => [
  ...checkObject(block, versions, []),
];
