import { attributeAsBlocks, holdsOne } from '../../../common/schema/block-values.ts';
import type { BlockSchema } from '../../../common/schema/schema.ts';
import { valueKey } from '../../../common/values/equality.ts';
import type { Path } from '../../../common/values/path.ts';
import { isMapping, isUnknown, type Value } from '../../../common/values/value.ts';
import { childrenOf } from '../../../common/values/walk.ts';
import { append } from '../../groups.ts';
import { isEmpty } from './emptiness.ts';

export const fieldOfPath = (path: Path): string =>
  path.flatMap((step) => (step.kind === 'attribute' ? [step.name] : [])).join('.');

export const isWithin = (field: string, outer: string): boolean =>
  field === outer || field.startsWith(`${outer}.`);

/** Every value of each field that can be written. The elements of sets cannot be paired up, but fields can. */
export function fieldValues(schema: BlockSchema, root: Value): Map<string, Value[]> {
  const found = new Map<string, Value[]>();
  const visit = (block: BlockSchema, object: Value, prefix: string): void => {
    for (const [name, value] of isMapping(object) ? object.entries : []) {
      const attribute = block.attributes.get(name);
      if (attribute && !attribute.required && !attribute.optional) continue;
      append(found, prefix + name, value);
      const nested = attribute ? (attribute.nested ?? attributeAsBlocks(attribute)) : block.blocks.get(name);
      if (!nested) continue;
      const objects = holdsOne(nested) ? [value] : childrenOf(value).map(([, each]) => each);
      for (const each of objects) visit(nested.block, each, `${prefix}${name}.`);
    }
  };
  visit(schema, root, '');
  return found;
}

/** How many values only one side has. */
function unmatched(before: readonly Value[], after: readonly Value[]): number {
  const balance = new Map<string, number>();
  for (const [values, sign] of [
    [before, 1],
    [after, -1],
  ] as const)
    for (const key of values.map(valueKey)) balance.set(key, (balance.get(key) ?? 0) + sign);
  return [...balance.values()].reduce((sum, count) => sum + Math.abs(count), 0);
}

export const REAL_CHANGE = 10_000;

/**
 * The fields that a plan changes, each with a weight. One kind of emptiness for another, and a value that becomes
 * unknown, weigh little: they mostly come along with some other change.
 */
export function changedFields(block: BlockSchema, before: Value, after: Value): Map<string, number> {
  const [old, planned] = [fieldValues(block, before), fieldValues(block, after)];
  const changed = new Map<string, number>();
  const real = (values: Value[]): Value[] => values.filter((value) => !isEmpty(value));
  const fields = new Set([...old.keys(), ...planned.keys()]);
  const holders = new Set([...fields].map((field) => field.slice(0, Math.max(0, field.lastIndexOf('.')))));
  for (const field of fields) {
    const [was, becomes] = [old.get(field) ?? [], planned.get(field) ?? []];
    const count = unmatched(was, becomes);
    if (count === 0) continue;
    const isLight = holders.has(field) || becomes.some(isUnknown);
    changed.set(field, count + (isLight ? 0 : REAL_CHANGE * unmatched(real(was), real(becomes))));
  }
  return changed;
}
