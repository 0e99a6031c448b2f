import type { Type } from '../values/type.ts';
import { nestedAttributeType } from './implied-type.ts';
import type { AttributeSchema, BlockSchema, Nested, Nesting } from './schema.ts';

const UNDOCUMENTED = {
  description: '',
  descriptionKind: 'plain',
  deprecated: false,
  deprecationMessage: '',
} as const;

/** For schemas that we write ourselves, rather than read from a provider. */
export function attributeSchema(shape: Type | Nested, settings: Partial<AttributeSchema>): AttributeSchema {
  return {
    ...UNDOCUMENTED,
    ...('nesting' in shape ? { type: nestedAttributeType(shape), nested: shape } : { type: shape }),
    required: false,
    optional: false,
    computed: false,
    sensitive: false,
    writeOnly: false,
    ...settings,
  };
}

export function blockSchema(
  attributes: Readonly<Record<string, AttributeSchema>>,
  blocks: Readonly<Record<string, Nested>> = {},
): BlockSchema {
  return {
    ...UNDOCUMENTED,
    attributes: new Map(Object.entries(attributes)),
    blocks: new Map(Object.entries(blocks)),
  };
}

export function nestedSchema(nesting: Nesting, block: BlockSchema, minItems = 0, maxItems = 0): Nested {
  return { nesting, block, minItems, maxItems };
}
