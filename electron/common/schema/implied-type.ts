import { containsDynamic, dynamicType, objectType, type ObjectType, type Type } from '../values/type.ts';
import type { BlockSchema, IdentitySchema, Nested } from './schema.ts';

const blockTypes = new WeakMap<BlockSchema, ObjectType>();

/** The type of a block's value: an object of its attributes and child blocks. */
export function impliedType(block: BlockSchema): ObjectType {
  let type = blockTypes.get(block);
  if (!type) {
    type = objectType([
      ...[...block.attributes].map(([name, attribute]) => [name, attribute.type] as const),
      ...[...block.blocks].map(([name, nested]) => [name, nestedBlockType(nested)] as const),
    ]);
    blockTypes.set(block, type);
  }
  return type;
}

export function wrapInNesting({ nesting }: Nested, element: Type): Type {
  return nesting === 'single' || nesting === 'group' ? element : { kind: nesting, element };
}

export const nestedAttributeType = (nested: Nested): Type => wrapInNesting(nested, impliedType(nested.block));

/** Blocks with a dynamic attribute may each have another type, so they are held in a tuple or an object. */
export function nestedBlockType(nested: Nested): Type {
  const element = impliedType(nested.block);
  const mixed = (nested.nesting === 'list' || nested.nesting === 'map') && containsDynamic(element);
  return mixed ? dynamicType : wrapInNesting(nested, element);
}

export function identityType(identity: IdentitySchema): ObjectType {
  return objectType([...identity.attributes].map(([name, attribute]) => [name, attribute.type]));
}
