import { blockSchema } from '../schema/build.ts';
import { boolValue, nullValue, numberValue, objectValue, stringValue, tupleValue } from '../values/value.ts';
import type { Plan, ResourceChange } from './plan.ts';

const isValue = (plain) =>
  typeof plain.kind === 'string' && ['type', 'value', 'items', 'entries'].some((key) => key in plain);

/** A value from plain JavaScript, in which values may stand. */
export function of(plain): any {
  if (plain === null) return nullValue();
  if (typeof plain === 'string') return stringValue(plain);
  if (typeof plain === 'boolean') return boolValue(plain);
  if (typeof plain !== 'object') return numberValue(plain);
  if (Array.isArray(plain)) return tupleValue(plain.map(of));
  return isValue(plain) ? plain : objectValue(Object.entries(plain).map(([key, item]) => [key, of(item)]));
}

export function changeOf(before, after, more: Partial<ResourceChange> = {}): ResourceChange {
  return {
    address: { module: [], mode: 'managed', type: 'thing', name: 'x' },
    provider: { module: [], provider: { host: 'example.com', namespace: 'acme', type: 'thing' } },
    schema: { version: 0, block: blockSchema({}) },
    action: before === null ? 'create' : after === null ? 'delete' : 'update',
    before: of(before),
    after: of(after),
    replacePaths: [],
    ...more,
  };
}

export function planOf(changes: ResourceChange[], more: Partial<Plan> = {}): Plan {
  const nothing = { drift: [], outputs: [], prior: [], dependencies: new Map(), warnings: [] };
  return { mode: 'normal', createdAt: '2026-01-02T03:04:05.678Z', changes, ...nothing, ...more };
}
