import { withMarks } from '../values/marks.ts';
import { attributeStep, type Path } from '../values/path.ts';
import { setValue } from '../values/set.ts';
import type { Type } from '../values/type.ts';
import {
  isMapping,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  SENSITIVE,
  tupleValue,
  type Value,
} from '../values/value.ts';
import { mapChildren } from '../values/walk.ts';
import { attributeSchema, blockSchema, nestedSchema } from './build.ts';
import { impliedType, nestedBlockType, wrapInNesting } from './implied-type.ts';
import type { AttributeSchema, BlockSchema, Nested } from './schema.ts';

export const holdsOne = ({ nesting }: Nested): boolean => nesting === 'single' || nesting === 'group';

/** The value of all the blocks of one name. Labels matter for map nesting only. */
export function collectBlocks(
  nested: Nested,
  blocks: readonly (readonly [label: string, value: Value])[],
): Value {
  const element = impliedType(nested.block);
  const items = blocks.map(([, value]) => value);
  const mixed = nestedBlockType(nested).kind === 'dynamic';
  switch (nested.nesting) {
    case 'single':
      return items[0] ?? nullValue(element);
    case 'group':
      return items[0] ?? emptyBlockValue(nested.block);
    case 'list':
      return mixed ? tupleValue(items) : listValue(element, items);
    case 'set':
      return setValue(element, items);
    case 'map':
      return mixed ? objectValue(blocks) : mapValue(element, blocks);
  }
}

/** What a block with nothing written in it evaluates to. */
export function emptyBlockValue(block: BlockSchema): Value {
  return objectValue([
    ...[...block.attributes].map(([name, attribute]) => [name, nullValue(attribute.type)] as const),
    ...[...block.blocks].map(([name, nested]) => [name, collectBlocks(nested, [])] as const),
  ]);
}

/** Replaces each object of a nested block or attribute, however they are held. */
export function mapNestedObjects(
  nested: Nested,
  value: Value,
  path: Path,
  replace: (object: Value, path: Path) => Value,
): Value {
  return holdsOne(nested)
    ? replace(value, path)
    : mapChildren(value, (item, step) => replace(item, [...path, step]));
}

/** Replaces every attribute at any depth, inner ones before the nested attribute that holds them. */
export function mapAttributes(
  block: BlockSchema,
  object: Value,
  replace: (attribute: AttributeSchema, value: Value, path: Path) => Value,
  path: Path = [],
): Value {
  if (!isMapping(object)) return object;
  return mapChildren(object, (child, step) => {
    const name = step.kind === 'attribute' ? step.name : '';
    const attribute = block.attributes.get(name);
    const nested = attribute ? attribute.nested : block.blocks.get(name);
    const childPath = [...path, attributeStep(name)];
    const inner = nested
      ? mapNestedObjects(nested, child, childPath, (item, at) =>
          mapAttributes(nested.block, item, replace, at),
        )
      : child;
    return attribute ? replace(attribute, inner, childPath) : inner;
  });
}

/** Adds the marks that the schema's `sensitive` flags call for. */
export function markSensitiveAttributes(block: BlockSchema, object: Value): Value {
  return mapAttributes(block, object, (attribute, value) =>
    attribute.sensitive ? withMarks(value, SENSITIVE) : value,
  );
}

export function withoutWriteOnly(block: BlockSchema, object: Value): Value {
  return mapAttributes(block, object, (attribute, value) =>
    attribute.writeOnly && value.kind !== 'null' ? nullValue(attribute.type) : value,
  );
}

/** The type that an argument's expression is converted to: nested attributes may leave out what is not required. */
export function argumentType({ nested, type }: AttributeSchema): Type {
  if (!nested) return type;
  const members = [...nested.block.attributes];
  return wrapInNesting(nested, {
    kind: 'object',
    attributes: new Map(members.map(([name, member]) => [name, argumentType(member)])),
    optional: new Set(members.filter(([, member]) => !member.required).map(([name]) => name)),
  });
}

/** An attribute typed as a list or set of objects may also be written as blocks, with every field optional. */
export function attributeAsBlocks({ type, nested }: AttributeSchema): Nested | undefined {
  if (nested || (type.kind !== 'list' && type.kind !== 'set') || type.element.kind !== 'object')
    return undefined;
  const fields = [...type.element.attributes].map(
    ([name, field]) => [name, attributeSchema(field, { optional: true })] as const,
  );
  return nestedSchema(type.kind, { ...blockSchema({}), attributes: new Map(fields) });
}
