import {
  formatProviderConfigAddress,
  parseProviderConfigAddress,
  type ProviderConfigAddress,
} from '../common/addresses/provider.ts';
import {
  formatAddress,
  formatModulePath,
  type InstanceAddress,
  type ModuleStep,
  parseAddress,
  type ResourceAddress,
} from '../common/addresses/resource.ts';
import { type Json, jsonObject, type JsonObject } from '../common/json/json.ts';
import { typeFromJson, typeToJson } from '../common/json/type-json.ts';
import { valueFromJson, valueToJson } from '../common/json/value-json.ts';
import { ValueError } from '../common/values/convert.ts';
import { fail } from '../common/values/diagnostics.ts';
import { typeOf } from '../common/values/value.ts';
import { arrayField, asObject, flagField, malformed, stringField, within } from './fields.ts';
import { instanceFromJson } from './instance-json.ts';
import type { StoredObject, StoredOutput } from './model.ts';

/** One entry of `resources`. */
export interface ReadResource {
  readonly address: ResourceAddress;
  readonly provider: ProviderConfigAddress;
  readonly instances: readonly { readonly object: StoredObject; readonly json: JsonObject }[];
}

export const resourceOf = ({ module, mode, type, name }: InstanceAddress): ResourceAddress => ({
  module,
  mode,
  type,
  name,
});

function readModule(text: string): readonly ModuleStep[] {
  if (text === '') return [];
  const parsed = parseAddress(text);
  return parsed && !parsed.instance
    ? parsed.module
    : malformed(`${JSON.stringify(text)} is no module address`);
}

/** Undefined for a mode that we don't know. */
export function addressFromJson(resource: JsonObject): ResourceAddress | undefined {
  const mode = stringField(resource, 'mode') || malformed('a resource has no "mode"');
  if (mode !== 'managed' && mode !== 'data') return undefined;
  return {
    module: readModule(stringField(resource, 'module')),
    mode,
    type: stringField(resource, 'type') || malformed('a resource has no "type"'),
    name: stringField(resource, 'name') || malformed('a resource has no "name"'),
  };
}

export function addressToJson(address: ResourceAddress): Map<string, Json> {
  const { module, mode, type, name } = address;
  if (mode === 'ephemeral') throw new Error(`${formatAddress(address)} has no place in state.`);
  return jsonObject({ module: formatModulePath(module) || undefined, mode, type, name });
}

/** Undefined for a mode that we don't know. */
export function resourceFromJson(resource: JsonObject): ReadResource | undefined {
  const address = addressFromJson(resource);
  if (!address) return undefined;
  return within(formatAddress(address), () => {
    const instances = arrayField(resource, 'instances').map((item) => asObject(item, 'an instance'));
    if (instances.some((instance) => stringField(instance, 'provider') !== '')) {
      fail(
        'State that uses provider for_each is not supported',
        `The instances of ${formatAddress(address)} each name a provider configuration of their own, as OpenTofu's for_each on a provider block makes them. Use OpenTofu for this workspace.`,
      );
    }
    const provider =
      parseProviderConfigAddress(stringField(resource, 'provider')) ??
      malformed('"provider" is not the address of a provider configuration');
    return {
      address,
      provider,
      instances: instances.map((json) => ({ object: instanceFromJson(json, address, provider), json })),
    };
  });
}

/** The fields that stand before `instances`. */
export function resourceFields({ address, provider }: StoredObject): Map<string, Json> {
  return addressToJson(address).set('provider', formatProviderConfigAddress(provider));
}

export const OUTPUT_FIELDS = ['value', 'type', 'sensitive'];

export function outputToJson({ value, sensitive }: StoredOutput): JsonObject {
  const type = typeOf(value);
  return jsonObject({
    value: valueToJson(value, type),
    type: typeToJson(type),
    sensitive: sensitive || undefined,
  });
}

/** Undefined if its type is one that we don't know, or its value doesn't fit it. */
export function outputFromJson(output: JsonObject): StoredOutput | undefined {
  try {
    const value = valueFromJson(output.get('value') ?? null, typeFromJson(output.get('type')));
    return { value, sensitive: flagField(output, 'sensitive') };
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof ValueError) return undefined;
    throw error;
  }
}
