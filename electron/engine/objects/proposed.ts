import { collectBlocks, emptyBlockValue, holdsOne } from '../../common/schema/block-values.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import type { AttributeSchema, BlockSchema, Nested } from '../../common/schema/schema.ts';
import { valueKey, valuesIdentical } from '../../common/values/equality.ts';
import {
  attributeOf,
  isNull,
  isSequence,
  isUnknown,
  nullValue,
  objectValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { childAt, childrenOf, mapChildren } from '../../common/values/walk.ts';
import { append } from '../groups.ts';

const objectsIn = (nested: Nested, value: Value): Value[] =>
  holdsOne(nested) ? [value] : childrenOf(value).map(([, object]) => object);

/** A value that only a configuration could have put there shows that the attribute was once configured. */
function holdsConfiguredMember(nested: Nested, prior: Value): boolean {
  return objectsIn(nested, prior).some((object) =>
    childrenOf(object).some(([step, member]) => {
      const attribute = step.kind === 'attribute' ? nested.block.attributes.get(step.name) : undefined;
      if (!attribute || isNull(member)) return false;
      return (
        !attribute.computed ||
        (attribute.nested !== undefined && holdsConfiguredMember(attribute.nested, member))
      );
    }),
  );
}

/** Whether `prior` differs from `config` only where the provider was free to choose. */
function couldResultFrom(block: BlockSchema, prior: Value, config: Value): boolean {
  return childrenOf(prior).every(([step, priorMember]) => {
    const configMember = childAt(config, step);
    if (step.kind !== 'attribute' || configMember === undefined) return false;
    if (valuesIdentical(priorMember, configMember)) return true;
    // The elements of an inner set cannot be paired up, so it has to be equal.
    if (typeOf(configMember).kind === 'set') return false;
    const attribute = block.attributes.get(step.name);
    const nested = attribute ? attribute.nested : block.blocks.get(step.name);
    if (!nested) return attribute?.computed === true && isNull(configMember);
    if (holdsOne(nested)) return couldResultFrom(nested.block, priorMember, configMember);
    return childrenOf(priorMember).every(([position, element]) => {
      const configured = childAt(configMember, position);
      return configured !== undefined && couldResultFrom(nested.block, element, configured);
    });
  });
}

/** Elements can only pair if these agree, which keeps large sets from being compared all against all. */
function pairingKey(block: BlockSchema, object: Value): string {
  const fixed = [...block.attributes].filter(([, { computed, nested }]) => !computed && !nested);
  return fixed.map(([name]) => valueKey(attributeOf(object, name))).join();
}

function proposeSet({ block }: Nested, prior: Value, config: Value): Value {
  const unused = new Map<string, Value[]>();
  for (const element of isSequence(prior) ? prior.items : [])
    append(unused, pairingKey(block, element), element);
  return mapChildren(config, (element) => {
    const candidates = unused.get(pairingKey(block, element)) ?? [];
    const found = candidates.findIndex((candidate) => couldResultFrom(block, candidate, element));
    return proposeObject(
      block,
      (found < 0 ? undefined : candidates.splice(found, 1)[0]) ?? nullValue(),
      element,
    );
  });
}

function proposeNested(nested: Nested, prior: Value, config: Value): Value {
  if (isNull(config) || isUnknown(config)) return config;
  if (holdsOne(nested)) return proposeObject(nested.block, prior, config);
  if (nested.nesting === 'set') return proposeSet(nested, prior, config);
  return mapChildren(config, (element, step) => {
    const paired = isUnknown(prior) ? unknownValue(impliedType(nested.block)) : childAt(prior, step);
    return paired ? proposeObject(nested.block, paired, element) : element;
  });
}

function proposeAttribute(attribute: AttributeSchema, prior: Value, config: Value): Value {
  if (!attribute.computed || !isNull(config)) {
    return attribute.nested ? proposeNested(attribute.nested, prior, config) : config;
  }
  const removed = attribute.optional && attribute.nested && holdsConfiguredMember(attribute.nested, prior);
  return removed || isNull(prior) ? config : prior;
}

function proposeObject(block: BlockSchema, prior: Value, config: Value): Value {
  if (isNull(config)) return config;
  const attributes = [...block.attributes].map(
    ([name, attribute]) =>
      [name, proposeAttribute(attribute, attributeOf(prior, name), attributeOf(config, name))] as const,
  );
  const blocks = [...block.blocks].map(([name, nested]) => {
    const priorBlocks = isNull(prior) ? collectBlocks(nested, []) : attributeOf(prior, name);
    return [name, proposeNested(nested, priorBlocks, attributeOf(config, name))] as const;
  });
  return objectValue([...attributes, ...blocks]);
}

/** The configuration, with the prior values of the computed attributes that it leaves out. Both are unmarked. */
export function proposedNewState(block: BlockSchema, prior: Value, config: Value): Value {
  return proposeObject(block, isNull(prior) ? emptyBlockValue(block) : prior, config);
}

/** What is known of a data source before it is read. */
export function unreadValue(block: BlockSchema, config: Value): Value {
  return proposeObject(block, unknownValue(impliedType(block)), config);
}
