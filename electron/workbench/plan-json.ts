// A plan in the format of `tofu show -json`. It holds secrets in the clear, and flags them.
import { formatProviderAddress } from '../common/addresses/provider.ts';
import { formatAddress, formatModulePath, type InstanceAddress } from '../common/addresses/resource.ts';
import type { Action, ObjectSnapshot, OutputChange, Plan, ResourceChange } from '../common/changes/plan.ts';
import { isJsonObject, type Json, jsonNumber, jsonObject } from '../common/json/json.ts';
import { typeToJson } from '../common/json/type-json.ts';
import { isSensitive } from '../common/values/marks.ts';
import { type Path, stepSelector } from '../common/values/path.ts';
import { compareText, sortedEntries } from '../common/values/text.ts';
import { isWhollyKnown, typeOf, type Value } from '../common/values/value.ts';
import { knownJson, sensitiveMask, unknownMask } from './plan-json-values.ts';

/** The OpenTofu release whose format this follows. */
const TERRAFORM_VERSION = '1.11.0';

type Fields = Parameters<typeof jsonObject>[0];
type Listed = Pick<ObjectSnapshot, 'address' | 'provider' | 'schema' | 'value'> & Partial<ObjectSnapshot>;

const unlessEmpty = (items: readonly Json[]): Json | undefined => (items.length > 0 ? items : undefined);

function byName(entries: readonly (readonly [string, Json])[]): Json | undefined {
  return entries.length > 0 ? new Map(sortedEntries(entries)) : undefined;
}

function actionsJson(action: Action): Json {
  return action.split('-then-');
}

function pathJson(path: Path): Json {
  return path.map(stepSelector).map((step) => (typeof step === 'number' ? jsonNumber(step) : step));
}

function namingFields({ address, provider }: Pick<ResourceChange, 'address' | 'provider'>): Fields {
  const { mode, type, name, key } = address;
  return { mode, type, name, index: key, provider_name: formatProviderAddress(provider.provider) };
}

export function resourceChangeJson(change: ResourceChange): Json {
  const { address, previousAddress, before, after, importing } = change;
  return jsonObject({
    address: formatAddress(address),
    previous_address: previousAddress && formatAddress(previousAddress),
    module_address: formatModulePath(address.module) || undefined,
    ...namingFields(change),
    deposed: change.deposed,
    change: jsonObject({
      actions: actionsJson(change.action),
      before: knownJson(before),
      after: knownJson(after),
      after_unknown: isWhollyKnown(after) ? new Map() : unknownMask(after),
      before_sensitive: sensitiveMask(before),
      after_sensitive: sensitiveMask(after),
      replace_paths: unlessEmpty(change.replacePaths.map(pathJson)),
      importing:
        importing &&
        jsonObject({ id: importing.id, identity: importing.identity && knownJson(importing.identity) }),
    }),
    action_reason: change.reason,
  });
}

function outputChangeJson({ action, before, after }: OutputChange): Json {
  const sensitive = isSensitive(before) || isSensitive(after);
  return jsonObject({
    actions: actionsJson(action),
    before: knownJson(before),
    after: knownJson(after),
    after_unknown: !isWhollyKnown(after) && unknownMask(after),
    before_sensitive: sensitive,
    after_sensitive: sensitive,
  });
}

function outputJson(value: Value): Json {
  const known = isWhollyKnown(value) ? { type: typeToJson(typeOf(value)), value: knownJson(value) } : {};
  return jsonObject({ sensitive: isSensitive(value), ...known });
}

function objectJson(object: Listed): Json {
  const values = knownJson(object.value);
  return jsonObject({
    address: formatAddress(object.address),
    ...namingFields(object),
    schema_version: object.schema.version,
    values: isJsonObject(values) && values.size > 0 ? values : undefined,
    sensitive_values: sensitiveMask(object.value),
    depends_on: unlessEmpty(object.dependencies ?? []),
    tainted: object.tainted || undefined,
    deposed_key: object.deposed,
  });
}

/** The objects of the module `depth` steps from the root, and those of the modules below it. */
function moduleJson(objects: readonly Listed[], depth = 0, address?: string): Json {
  const children = new Map<string, Listed[]>();
  const own: Listed[] = [];
  const childOf = ({ module }: InstanceAddress): string => formatModulePath(module.slice(0, depth + 1));
  for (const object of objects) {
    const name = childOf(object.address);
    const group = object.address.module.length === depth ? own : (children.get(name) ?? []);
    if (group !== own) children.set(name, group);
    group.push(object);
  }
  return jsonObject({
    resources: unlessEmpty(own.map(objectJson)),
    address,
    child_modules: unlessEmpty(
      sortedEntries(children).map(([name, inner]) => moduleJson(inner, depth + 1, name)),
    ),
  });
}

function plannedValuesJson(changes: readonly ResourceChange[], outputs: readonly OutputChange[]): Json {
  const remaining = changes
    .filter(({ action, deposed }) => action !== 'delete' && deposed === undefined)
    .map((change) => ({ ...change, value: change.after, text: formatAddress(change.address) }))
    .sort((a, b) => compareText(a.text, b.text));
  const kept = outputs.filter(({ action }) => action !== 'delete');
  return jsonObject({
    outputs: byName(kept.map(({ name, after }) => [name, outputJson(after)])),
    root_module: moduleJson(remaining),
  });
}

function priorStateJson({ prior, outputs }: Plan): Json | undefined {
  const stored = outputs.filter(({ before }) => before.kind !== 'null');
  if (prior.length === 0 && stored.length === 0) return undefined;
  return jsonObject({
    format_version: '1.0',
    terraform_version: TERRAFORM_VERSION,
    values: jsonObject({
      outputs: byName(stored.map(({ name, before }) => [name, outputJson(before)])),
      root_module: moduleJson(prior),
    }),
  });
}

export function planJson(plan: Plan): Json {
  const changes = plan.mode === 'refresh-only' ? [] : plan.changes;
  return jsonObject({
    format_version: '1.2',
    terraform_version: TERRAFORM_VERSION,
    planned_values: plannedValuesJson(changes, plan.outputs),
    resource_drift: unlessEmpty(plan.drift.map(resourceChangeJson)),
    resource_changes: unlessEmpty(changes.map(resourceChangeJson)),
    output_changes: byName(plan.outputs.map((output) => [output.name, outputChangeJson(output)])),
    prior_state: priorStateJson(plan),
    timestamp: plan.createdAt.replace(/\.\d+/, ''),
    errored: false,
  });
}
