// An object taken apart into everything that a configuration could write or leave out.
import {
  attributeAsBlocks,
  collectBlocks,
  emptyBlockValue,
  holdsOne,
  mapNestedObjects,
} from '../../../common/schema/block-values.ts';
import type { AttributeSchema, BlockSchema, Nested } from '../../../common/schema/schema.ts';
import { valueKey } from '../../../common/values/equality.ts';
import { stepSelector } from '../../../common/values/path.ts';
import { attributeOf, isMapping, isNull, nullValue, type Value } from '../../../common/values/value.ts';
import { childrenOf } from '../../../common/values/walk.ts';
import { append } from '../../groups.ts';
import { emptyValue } from './emptiness.ts';

/** One argument in one place, or one nested block. */
export interface Slot {
  readonly name: string;
  /** Its path without positions and keys, such as `rule.action.type`, shared with its like in other blocks. */
  readonly field: string;
  readonly parent: Slot | undefined;
  readonly body: Body;
  /** As the object has it, unmarked. An argument that is null there is written as the empty value of its type. */
  readonly value: Value;
  /** Absent for a block. */
  readonly attribute?: AttributeSchema;
  readonly nested?: Nested;
  readonly label: string;
  readonly required: boolean;
  readonly computed: boolean;
  readonly deprecated: boolean;
  /** The inside of a block, or of each object that a nested attribute holds. */
  readonly bodies: Body[];
}

export interface Body {
  readonly block: BlockSchema;
  readonly value: Value;
  readonly slots: Slot[];
}

export interface Outline {
  readonly root: Body;
  /** Each before those inside it. */
  readonly slots: readonly Slot[];
}

/** The slots that are written. One inside a slot that is left out has no effect. */
export type Draft = ReadonlySet<Slot>;

function objectsOf(nested: Nested, value: Value): [label: string, object: Value][] {
  if (holdsOne(nested)) return isNull(value) ? [] : [['', value]];
  return childrenOf(value).map(([step, object]) => [String(stepSelector(step)), object]);
}

/** `spellings` replaces values, by `settingOf` their slots. */
export function outlineOf(
  schema: BlockSchema,
  object: Value,
  spellings?: ReadonlyMap<string, Value>,
): Outline {
  const slots: Slot[] = [];
  const read = (block: BlockSchema, value: Value, parent?: Slot): Body => {
    const body: Body = { block, value, slots: [] };
    const add = (given: Omit<Slot, 'field' | 'parent' | 'body' | 'bodies'>, inside: Value[]): void => {
      const field = parent ? `${parent.field}.${given.name}` : given.name;
      const spelled = spellings?.get(settingOf({ field, value: given.value })) ?? given.value;
      const slot: Slot = { ...given, value: spelled, field, parent, body, bodies: [] };
      slots.push(slot);
      body.slots.push(slot);
      if (slot.nested) for (const each of inside) slot.bodies.push(read(slot.nested.block, each, slot));
    };
    for (const [name, attribute] of block.attributes) {
      const { required, optional, computed, deprecated } = attribute;
      // The legacy SDK adds `id` to every type as if it could be set, and then refuses it.
      if (!required && (!optional || (computed && !parent && name === 'id'))) continue;
      const nested = attribute.nested ?? attributeAsBlocks(attribute);
      const held = attributeOf(value, name);
      const inside = nested ? objectsOf(nested, held).map(([, each]) => each) : [];
      const flags = { required, computed, deprecated };
      add({ name, value: held, attribute, nested, label: '', ...flags }, inside.filter(isMapping));
    }
    for (const [name, nested] of block.blocks) {
      const found = objectsOf(nested, attributeOf(value, name));
      while (found.length < nested.minItems) found.push([String(found.length), nullValue()]);
      const required = nested.nesting === 'group' || found.length === nested.minItems;
      const flags = { required, computed: false, deprecated: nested.block.deprecated };
      for (const [label, each] of found) add({ name, value: each, nested, label, ...flags }, [each]);
    }
    return body;
  };
  return { root: read(schema, object), slots };
}

function renderArgument(slot: Slot, { type }: AttributeSchema, draft: Draft): Value {
  const { nested, value, bodies } = slot;
  if (isNull(value)) return emptyValue(type);
  if (!nested) return value;
  const byValue = new Map(bodies.map((body) => [body.value, body]));
  return mapNestedObjects(nested, value, [], (object) => {
    const body = byValue.get(object);
    return body ? render(body, draft) : object;
  });
}

const blanks = new WeakMap<BlockSchema, Value>();

export function render({ block, slots }: Body, draft: Draft): Value {
  const blank = blanks.get(block) ?? emptyBlockValue(block);
  blanks.set(block, blank);
  const entries = new Map(isMapping(blank) ? blank.entries : []);
  const written = slots.filter((slot) => draft.has(slot));
  for (const slot of written)
    if (slot.attribute) entries.set(slot.name, renderArgument(slot, slot.attribute, draft));
  for (const [name, nested] of block.blocks) {
    const blocks = written
      .filter((slot) => slot.name === name)
      .flatMap(({ label, bodies }) => bodies.map((body) => [label, render(body, draft)] as const));
    if (blocks.length > 0) entries.set(name, collectBlocks(nested, blocks));
  }
  return { kind: 'object', entries };
}

/** Whether the slot, and all that is around it, is written. */
export function isShown(slot: Slot | undefined, draft: Draft): boolean {
  return slot === undefined || (draft.has(slot) && isShown(slot.parent, draft));
}

export const childSlots = ({ bodies }: Slot): Slot[] => bodies.flatMap(({ slots }) => slots);

/** The draft with these slots too, and with all that is around them. */
export function withSlots(draft: Draft, slots: readonly Slot[]): Draft {
  const next = new Set(draft);
  for (const slot of slots) for (let at: Slot | undefined = slot; at; at = at.parent) next.add(at);
  return next;
}

export function withoutSlots(draft: Draft, slots: readonly Slot[]): Draft {
  const next = new Set(draft);
  for (const slot of slots) next.delete(slot);
  return next;
}

export function groupSlots(slots: readonly Slot[], keyOf: (slot: Slot) => string): Slot[][] {
  const groups = new Map<string, Slot[]>();
  for (const slot of slots) append(groups, keyOf(slot), slot);
  return [...groups.values()];
}

export const byField = (slots: readonly Slot[]): Slot[][] => groupSlots(slots, ({ field }) => field);

/** The same for slots that hold the same value in the same field. */
export const settingOf = ({ field, value }: Pick<Slot, 'field' | 'value'>): string =>
  `${field}=${valueKey(value)}`;

/** An argument that the object has no value for, so that writing it means writing an empty one. */
export const isStandIn = ({ attribute, value }: Slot): boolean => attribute !== undefined && isNull(value);
