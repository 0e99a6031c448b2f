import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { BUILTIN_PROVIDER } from '../common/addresses/provider.ts';
import { parseInstanceAddress } from '../common/addresses/resource.ts';
import { jsonObject } from '../common/json/json.ts';
import type { StateEdit, StoredObject } from './model.ts';
import { openState } from './store.ts';

export const STATE = 'terraform.tfstate';

/** The path of the state file in a new folder that holds `files`. */
export const statePath = (files = {}) => path.join(temporaryFolder(files), STATE);

export const fileNames = (state) => fs.readdirSync(path.dirname(state)).sort();

export function filesBeside(state) {
  const entries = fileNames(state).map((name) => [
    name,
    fs.readFileSync(path.join(path.dirname(state), name)),
  ]);
  return Object.fromEntries(entries);
}

export const storedJson = (state) => JSON.parse(fs.readFileSync(state, 'utf8'));

export const idOf = (name) => `terraform_data.${name}`;

export function storedObject(id, changes = {}): StoredObject {
  return {
    address: parseInstanceAddress(id),
    provider: { module: [], provider: BUILTIN_PROVIDER },
    tainted: false,
    schemaVersion: 0,
    attributes: { json: jsonObject({ id }) },
    sensitivePaths: [],
    private: new Uint8Array(),
    dependencies: [],
    createBeforeDestroy: false,
    ...changes,
  };
}

export const put = (name, text = name): StateEdit => ({
  kind: 'put',
  object: storedObject(idOf(name), { attributes: { json: jsonObject({ id: text }) } }),
});

export const remove = (name): StateEdit => ({ kind: 'remove', address: parseInstanceAddress(idOf(name)) });

export const creation = (name) => ({ id: idOf(name), operation: 'create' as const });

export const namesIn = ({ state }) =>
  [...state.objects.values()].map(({ address }) => String(address.name)).sort();

export const summariesOf = ({ notices }) => notices.map(({ summary }) => summary);

/** Opens the state, commits the edits and closes it. */
export async function session(state, edits = [], operation = 'edit') {
  const store = await openState(state, { operation });
  if (edits.length > 0) await store.commit(edits);
  await store.close();
  return store;
}

/** A state file as a CLI might write it. */
export const stateText = (resources, top = {}) =>
  JSON.stringify({
    version: 4,
    terraform_version: '1.9.0',
    serial: 7,
    lineage: 'first',
    outputs: {},
    resources,
    ...top,
  });

export const resourceJson = (name, instance = {}, resource = {}) => ({
  mode: 'managed',
  type: 'terraform_data',
  name,
  provider: 'provider["terraform.io/builtin/terraform"]',
  instances: [{ schema_version: 0, attributes: { id: name }, ...instance }],
  ...resource,
});
