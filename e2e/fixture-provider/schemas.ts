import { attributeSchema, blockSchema, nestedSchema } from '../../electron/common/schema/build.ts';
import type { AttributeSchema, BlockSchema, Nested, Schema } from '../../electron/common/schema/schema.ts';
import {
  boolType,
  dynamicType,
  listType,
  mapType,
  numberType,
  objectType,
  stringType,
  type Type,
} from '../../electron/common/values/type.ts';
import { settings } from './settings.ts';

type Shape = Type | Nested;
const required = (shape: Shape = stringType): AttributeSchema => attributeSchema(shape, { required: true });
const optional = (shape: Shape = stringType): AttributeSchema => attributeSchema(shape, { optional: true });
const computed = (shape: Shape = stringType): AttributeSchema => attributeSchema(shape, { computed: true });
const defaulted = (shape: Shape = stringType): AttributeSchema => ({ ...optional(shape), computed: true });
const sensitive = { ...optional(), sensitive: true };
const writeOnly = { ...optional(), writeOnly: true };

const basics = { id: computed(), name: required(), value: optional() };

const switches = {
  delay_ms: optional(numberType),
  legacy: optional(boolType),
  on_validate: optional(),
  on_plan: optional(),
  on_create: optional(),
  on_read: optional(),
  on_update: optional(),
  on_delete: optional(),
};

const thing = blockSchema({
  ...basics,
  ...switches,
  trigger: optional(),
  tags: optional(mapType(stringType)),
  data: optional(dynamicType),
  size: defaulted(numberType),
  secret: sensitive,
  password_wo: writeOnly,
  trigger_wo: writeOnly,
  revision: computed(numberType),
  result: computed(),
  region: computed(),
  meta: computed(),
});

const memberAttributes = { key: optional(), value: optional(), defaulted: defaulted(), computed: computed() };
const setMember = blockSchema(memberAttributes);
const richAttributes = {
  ...memberAttributes,
  trigger: optional(),
  secret: sensitive,
  password_wo: writeOnly,
};
const blockMember = blockSchema(richAttributes, { inner: nestedSchema('list', setMember) });
const dynamicMember = blockSchema({ ...memberAttributes, data: optional(dynamicType) });
const nestedMember = blockSchema({ ...richAttributes, inner: optional(nestedSchema('list', setMember)) });
const rule = objectType([
  ['port', numberType],
  ['note', stringType],
]);

const blocks = blockSchema(
  { ...basics, ...switches, rules: optional(listType(rule)) },
  {
    single: nestedSchema('single', blockMember),
    group: nestedSchema('group', setMember),
    list: nestedSchema('list', blockMember),
    set: nestedSchema('set', setMember),
    map: nestedSchema('map', blockMember),
    limited: nestedSchema('list', blockSchema({}, { item: nestedSchema('list', setMember, 1, 2) }), 0, 1),
    dynamic_single: nestedSchema('single', dynamicMember),
    dynamic_list: nestedSchema('list', dynamicMember),
    dynamic_map: nestedSchema('map', dynamicMember),
  },
);

const nested = blockSchema({
  ...basics,
  ...switches,
  single: optional(nestedSchema('single', nestedMember)),
  list: optional(nestedSchema('list', nestedMember)),
  set: optional(nestedSchema('set', setMember)),
  map: optional(nestedSchema('map', nestedMember)),
  dynamic_single: optional(nestedSchema('single', dynamicMember)),
  settings: defaulted(nestedSchema('single', setMember)),
  status: computed(nestedSchema('list', blockSchema({ computed: computed() }))),
});

/** The one attribute of `fixture_versioned` that each schema version renames. */
export const versionedAttribute = (version: number): string => `label_v${version}`;

const unversioned = (block: BlockSchema): Schema => ({ version: 0, block });

export const resourceSchemas = new Map<string, Schema>([
  ['fixture_thing', unversioned(thing)],
  ['fixture_plain', unversioned(blockSchema(basics))],
  ['fixture_blocks', unversioned(blocks)],
  [
    'fixture_versioned',
    {
      version: settings.schemaVersion,
      block: blockSchema({ ...basics, [versionedAttribute(settings.schemaVersion)]: computed() }),
    },
  ],
  ...(settings.protocol === 6 ? [['fixture_nested', unversioned(nested)] as const] : []),
]);

/** Each identity is the object's id, under this name. */
export const versionedIdentityKey = (version: number): string => `id_v${version}`;

export const identitySchemas = new Map([
  ['fixture_thing', { version: 0, key: 'id' }],
  [
    'fixture_versioned',
    { version: settings.identityVersion, key: versionedIdentityKey(settings.identityVersion) },
  ],
]);

export const providerBlock = blockSchema({
  remote: optional(),
  region: optional(),
  token: sensitive,
  on_configure: optional(),
});

export const metaBlock = blockSchema({ module_name: optional() });

export const lookupBlock = blockSchema({
  name: required(),
  input: optional(dynamicType),
  delay_ms: optional(numberType),
  on_read: optional(),
  found: computed(boolType),
  id: computed(),
  value: computed(),
  output: computed(dynamicType),
  meta: computed(),
});

export const leaseBlock = blockSchema({
  name: required(),
  renew_ms: optional(numberType),
  on_open: optional(),
  token: { ...computed(), sensitive: true },
});

export const listBlock = blockSchema({ prefix: optional(), on_list: optional() });
export const notifyBlock = blockSchema({
  name: required(),
  steps: optional(numberType),
  on_invoke: optional(),
});
export const storeBlock = blockSchema({ folder: required() });
