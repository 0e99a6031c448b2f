import type { ProviderConfigAddress } from '../common/addresses/provider.ts';
import type { InstanceKey, ResourceAddress } from '../common/addresses/resource.ts';
import {
  isJsonNumber,
  isJsonObject,
  type Json,
  jsonObject,
  type JsonObject,
  printJson,
} from '../common/json/json.ts';
import {
  attributeStep,
  indexStep,
  keyStep,
  type Path,
  type PathStep,
  stepSelector,
} from '../common/values/path.ts';
import { compareText, sortedEntries } from '../common/values/text.ts';
import {
  arrayField,
  asArray,
  asCount,
  asObject,
  asString,
  countField,
  fieldsExcept,
  flagField,
  malformed,
  objectField,
  stringField,
} from './fields.ts';
import type { StoredObject } from './model.ts';

const KNOWN_FIELDS = [
  'index_key',
  'status',
  'deposed',
  'schema_version',
  'attributes',
  'attributes_flat',
  'sensitive_attributes',
  'identity_schema_version',
  'identity',
  'private',
  'dependencies',
  'create_before_destroy',
];

function readStep(json: Json): PathStep | undefined {
  const step = asObject(json, 'a step of a sensitive path');
  const value = step.get('value');
  if (step.get('type') === 'get_attr') return attributeStep(asString(value, 'the name in a sensitive path'));
  const selector = step.get('type') === 'index' && isJsonObject(value) ? value.get('value') : undefined;
  if (typeof selector === 'string') return keyStep(selector);
  const index = isJsonNumber(selector) ? Number(selector.digits) : NaN;
  return Number.isSafeInteger(index) ? indexStep(index) : undefined;
}

/** A step that we cannot follow, such as an element of a set, makes the whole collection sensitive. */
function readPath(json: Json): Path {
  const path: PathStep[] = [];
  for (const item of asArray(json, 'a sensitive path')) {
    const step = readStep(item);
    if (!step) break;
    path.push(step);
  }
  return path;
}

function stepToJson(step: PathStep): Json {
  if (step.kind === 'attribute') return jsonObject({ type: 'get_attr', value: step.name });
  const key = jsonObject({ value: stepSelector(step), type: step.kind === 'key' ? 'string' : 'number' });
  return jsonObject({ type: 'index', value: key });
}

export function readKey(instance: JsonObject): { key?: InstanceKey } {
  const json = instance.get('index_key') ?? null;
  if (json === null) return {};
  return { key: typeof json === 'string' ? json : asCount(json, '"index_key"') };
}

function readAttributes(instance: JsonObject): StoredObject['attributes'] {
  const json = instance.get('attributes');
  if (json !== undefined) return { json };
  const flat = [...objectField(instance, 'attributes_flat')];
  return { flatmap: new Map(flat.map(([name, text]) => [name, asString(text, 'a flat attribute')])) };
}

function readPrivate(text: string): Uint8Array {
  // Node's decoder skips what it does not know, which would hide damage.
  if (text.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(text)) malformed('"private" is not base64');
  return new Uint8Array(Buffer.from(text, 'base64'));
}

export function instanceFromJson(
  instance: JsonObject,
  resource: ResourceAddress,
  provider: ProviderConfigAddress,
): StoredObject {
  const status = stringField(instance, 'status');
  if (status !== '' && status !== 'tainted') malformed('"status" is neither "tainted" nor absent');
  const deposed = stringField(instance, 'deposed');
  const identity = instance.get('identity') ?? null;
  const otherFields = fieldsExcept(instance, KNOWN_FIELDS);
  return {
    address: { ...resource, ...readKey(instance) },
    ...(deposed !== '' && { deposed }),
    provider,
    tainted: status === 'tainted',
    schemaVersion: countField(instance, 'schema_version'),
    attributes: readAttributes(instance),
    sensitivePaths: arrayField(instance, 'sensitive_attributes').map(readPath),
    private: readPrivate(stringField(instance, 'private')),
    ...(identity !== null && {
      identity: { version: countField(instance, 'identity_schema_version'), json: identity },
    }),
    dependencies: arrayField(instance, 'dependencies').map((item) => asString(item, 'a dependency')),
    createBeforeDestroy: flagField(instance, 'create_before_destroy'),
    ...(otherFields.size > 0 && { otherFields }),
  };
}

export function instanceToJson(object: StoredObject): JsonObject {
  const { attributes, identity } = object;
  const known = jsonObject({
    index_key: object.address.key,
    status: object.tainted ? 'tainted' : undefined,
    deposed: object.deposed,
    schema_version: object.schemaVersion,
    attributes: 'json' in attributes ? attributes.json : undefined,
    attributes_flat: 'flatmap' in attributes ? attributes.flatmap : undefined,
    sensitive_attributes: object.sensitivePaths.map((path) => path.map(stepToJson)),
    identity_schema_version: identity?.version,
    identity: identity?.json,
    private: object.private.length > 0 ? Buffer.from(object.private).toString('base64') : undefined,
    dependencies: object.dependencies.length > 0 ? object.dependencies : undefined,
    create_before_destroy: object.createBeforeDestroy || undefined,
  });
  return new Map([...known, ...fieldsExcept(object.otherFields ?? new Map(), KNOWN_FIELDS)]);
}

function withSortedKeys(json: Json): Json {
  if (Array.isArray(json)) return json.map(withSortedKeys);
  if (!isJsonObject(json)) return json;
  return new Map(sortedEntries(json).map(([key, item]) => [key, withSortedKeys(item)]));
}

function comparableText(object: StoredObject): string {
  const json = instanceToJson({ ...object, sensitivePaths: [], dependencies: [] });
  const paths = object.sensitivePaths.map((path) => JSON.stringify(path.map(stepSelector)));
  const unordered = [paths, object.dependencies].map((items) => [...new Set(items)].sort(compareText));
  return printJson([withSortedKeys(json), ...unordered]);
}

/** Whether two entries say the same, whichever tool chose the order of their keys, paths and dependencies. */
export const sameInstance = (a: StoredObject, b: StoredObject): boolean =>
  comparableText(a) === comparableText(b);
