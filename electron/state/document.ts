import {
  formatProviderConfigAddress,
  parseProviderConfigAddress,
  type ProviderAddress,
  sameProvider,
} from '../common/addresses/provider.ts';
import {
  compareAddresses,
  formatAddress,
  type InstanceAddress,
  objectId,
  type ResourceAddress,
} from '../common/addresses/resource.ts';
import { type Json, jsonObject, type JsonObject, printJson } from '../common/json/json.ts';
import { compareText, sortedEntries } from '../common/values/text.ts';
import {
  arrayField,
  asObject,
  countField,
  fieldsExcept,
  malformed,
  objectField,
  stringField,
} from './fields.ts';
import { instanceToJson, sameInstance } from './instance-json.ts';
import type { State, StateEdit, StoredObject, StoredOutput } from './model.ts';
import {
  OUTPUT_FIELDS,
  outputFromJson,
  outputToJson,
  resourceFields,
  resourceFromJson,
  resourceOf,
} from './resource-json.ts';

export const STATE_VERSION = 4;
/** The CLIs want some version here. This is the first that both of them had. */
const CLI_VERSION = '1.6.0';
const TOP_FIELDS = ['version', 'terraform_version', 'serial', 'lineage', 'outputs', 'resources'];
const INDENT = '  ';

interface InstanceEntry {
  readonly object: StoredObject;
  /** As it was read, so that an untouched entry is written back exactly. */
  readonly json: JsonObject;
  text?: Buffer;
}

interface ResourceEntry {
  readonly address: ResourceAddress;
  readonly fields: Map<string, Json>;
  readonly instances: Map<string, InstanceEntry>;
  provider: string;
  text?: Buffer;
}

const print = (json: Json, depth: number): string => printJson(json, INDENT, INDENT.repeat(depth));

/** Text is put together as bytes, because a string cannot hold more than 512 MB. */
const printFields = (fields: Iterable<readonly [string, Json]>, depth: number): Buffer[] =>
  Array.from(fields, ([name, json]) => Buffer.from(`${JSON.stringify(name)}: ${print(json, depth)}`));

function enclose(open: string, parts: readonly Buffer[], close: string, depth: number): Buffer {
  if (parts.length === 0) return Buffer.from(open + close);
  const margin = `\n${INDENT.repeat(depth)}`;
  const separator = Buffer.from(`,${margin}${INDENT}`);
  const pieces: Buffer[] = [Buffer.from(open + margin + INDENT)];
  for (const part of parts) pieces.push(part, separator);
  pieces[pieces.length - 1] = Buffer.from(margin + close);
  return Buffer.concat(pieces);
}

function printResource({ fields, instances }: ResourceEntry): Buffer {
  const texts = [...instances.values()]
    .sort(
      ({ object: a }, { object: b }) =>
        compareAddresses(a.address, b.address) || compareText(a.deposed ?? '', b.deposed ?? ''),
    )
    .map((entry) => (entry.text ??= Buffer.from(print(entry.json, 4))));
  return enclose('{', [...printFields(fields, 3), enclose('"instances": [', texts, ']', 3)], '}', 2);
}

/** A version 4 state with all that it held when read. An edit costs the same however large the state is. */
export class StateDocument implements State {
  lineage: string;
  serial: number;
  readonly objects = new Map<string, StoredObject>();
  readonly outputs = new Map<string, StoredOutput>();
  /** Entries of `resources` in a mode that we don't know. */
  readonly otherResources: JsonObject[] = [];

  readonly #cliVersion: string;
  readonly #otherFields: JsonObject;
  readonly #resources = new Map<string, ResourceEntry>();
  readonly #outputEntries = new Map<string, JsonObject>();

  /** Throws a `SyntaxError` for a state that is not well formed. */
  constructor(top: JsonObject = jsonObject({ check_results: null })) {
    this.lineage = stringField(top, 'lineage');
    this.serial = countField(top, 'serial');
    this.#cliVersion = stringField(top, 'terraform_version') || CLI_VERSION;
    this.#otherFields = fieldsExcept(top, TOP_FIELDS);
    for (const [name, json] of objectField(top, 'outputs')) {
      const entry = asObject(json, `output ${JSON.stringify(name)}`);
      const output = outputFromJson(entry);
      this.#outputEntries.set(name, entry);
      if (output) this.outputs.set(name, output);
    }
    for (const json of arrayField(top, 'resources')) this.#readResource(asObject(json, 'a resource'));
  }

  /** Returns whether anything changed. */
  apply(edit: StateEdit): boolean {
    switch (edit.kind) {
      case 'put':
        return this.#put(edit.object);
      case 'remove':
        return this.#remove(edit.address, edit.deposed);
      case 'put-output':
        return this.#putOutput(edit.name, edit.output);
      case 'remove-output':
        this.outputs.delete(edit.name);
        return this.#outputEntries.delete(edit.name);
      case 'replace-provider':
        return this.#replaceProvider(edit.from, edit.to);
    }
  }

  /** The part of the file that edits change. Only what changed since the last call is printed anew. */
  printContent(): Buffer {
    const resources = [...this.#resources.values()]
      .sort((a, b) => compareAddresses(a.address, b.address))
      .map((entry) => (entry.text ??= printResource(entry)))
      .concat(this.otherResources.map((json) => Buffer.from(print(json, 2))));
    const outputs = printFields(sortedEntries(this.#outputEntries), 2);
    return Buffer.concat([
      enclose('"outputs": {', outputs, '}', 1),
      enclose(`,\n${INDENT}"resources": [`, resources, ']', 1),
    ]);
  }

  printFile(content = this.printContent()): Buffer {
    const { serial, lineage } = this;
    const head = jsonObject({ version: STATE_VERSION, terraform_version: this.#cliVersion, serial, lineage });
    const parts = [...printFields(head, 1), content, ...printFields(this.#otherFields, 1)];
    return enclose('{', parts, '}\n', 0);
  }

  #readResource(json: JsonObject): void {
    const resource = resourceFromJson(json);
    if (!resource) {
      this.otherResources.push(json);
      return;
    }
    const { address } = resource;
    const name = formatAddress(address);
    if (this.#resources.has(name)) malformed(`${name} is listed twice`);
    const instances = new Map<string, InstanceEntry>();
    for (const instance of resource.instances) {
      const id = objectId(instance.object.address, instance.object.deposed);
      if (instances.has(id)) malformed(`${id} is listed twice`);
      instances.set(id, { ...instance });
      this.objects.set(id, instance.object);
    }
    const provider = formatProviderConfigAddress(resource.provider);
    this.#resources.set(name, { address, fields: fieldsExcept(json, ['instances']), instances, provider });
  }

  #put(object: StoredObject): boolean {
    const address = resourceOf(object.address);
    const name = formatAddress(address);
    const id = objectId(object.address, object.deposed);
    const provider = formatProviderConfigAddress(object.provider);
    const resource: ResourceEntry = this.#resources.get(name) ?? {
      address,
      fields: resourceFields(object),
      instances: new Map(),
      provider,
    };
    const stored = this.objects.get(id);
    this.objects.set(id, object);
    if (stored && resource.provider === provider && sameInstance(stored, object)) return false;

    // The file has one provider for all instances of a resource. As in the CLIs, the latest wins.
    if (resource.provider !== provider) resource.fields.set('provider', provider);
    resource.provider = provider;
    resource.instances.set(id, { object, json: instanceToJson(object) });
    resource.text = undefined;
    this.#resources.set(name, resource);
    return true;
  }

  #remove(address: InstanceAddress, deposed: string | undefined): boolean {
    const name = formatAddress(resourceOf(address));
    const id = objectId(address, deposed);
    const resource = this.#resources.get(name);
    if (!resource?.instances.delete(id)) return false;
    this.objects.delete(id);
    resource.text = undefined;
    if (resource.instances.size === 0) this.#resources.delete(name);
    return true;
  }

  #replaceProvider(from: ProviderAddress, to: ProviderAddress): boolean {
    let changed = false;
    for (const resource of this.#resources.values()) {
      const old = parseProviderConfigAddress(resource.provider);
      if (!old || !sameProvider(old.provider, from)) continue;
      const provider = { ...old, provider: to };
      resource.provider = formatProviderConfigAddress(provider);
      resource.fields.set('provider', resource.provider);
      resource.text = undefined;
      for (const [id, entry] of resource.instances) {
        const object = { ...entry.object, provider };
        resource.instances.set(id, { ...entry, object });
        this.objects.set(id, object);
      }
      changed = true;
    }
    return changed;
  }

  #putOutput(name: string, output: StoredOutput): boolean {
    const json = outputToJson(output);
    const stored = this.outputs.get(name);
    if (stored && printJson(outputToJson(stored)) === printJson(json)) return false;
    const otherFields = fieldsExcept(this.#outputEntries.get(name) ?? new Map(), OUTPUT_FIELDS);
    this.#outputEntries.set(name, new Map([...json, ...otherFields]));
    this.outputs.set(name, output);
    return true;
  }
}
