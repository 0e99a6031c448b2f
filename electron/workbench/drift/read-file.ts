// Reads a state file that is only looked at, so it takes what a workspace's state may not be: UTF-16, for one.
import fs from 'node:fs/promises';
import { statOf } from '../../catalog/files.ts';
import { compareAddresses, objectId } from '../../common/addresses/resource.ts';
import { encodingOf, isZip } from '../../common/encoding.ts';
import { isJsonObject, type Json, type JsonObject } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { impliedValueFromJson } from '../../common/json/value-json.ts';
import { type Diagnostic, fail, messageOf, warningDiagnostic } from '../../common/values/diagnostics.ts';
import { compareText } from '../../common/values/text.ts';
import type { Value } from '../../common/values/value.ts';
import { outputAsValue } from '../../engine/plan/outputs.ts';
import { STATE_VERSION } from '../../state/document.ts';
import {
  arrayField,
  asCount,
  asObject,
  countField,
  flagField,
  malformed,
  MAX_STATE_DEPTH,
  objectField,
  stringField,
} from '../../state/fields.ts';
import type { StoredObject } from '../../state/model.ts';
import { checkStateSize } from '../../state/size.ts';
import { outputFromJson, resourceFromJson } from '../../state/resource-json.ts';

export interface StateContent {
  readonly serial: number;
  readonly cliVersion: string;
  /** In address order. */
  readonly objects: readonly StoredObject[];
  /** How many more there are, of resources whose mode is not known. */
  readonly leftOut: number;
  /** With their marks. */
  readonly outputs: ReadonlyMap<string, Value>;
  readonly notices: readonly Diagnostic[];
}

const HEAD_BYTES = 2048;
const PULL = 'Open what "tofu state pull" or "terraform state pull" prints.';
const STATE_START = /^\s*\{\s*"(?:version"\s*:\s*\d|(?:serial|lineage|check_results)")/;
const SHOWN_STATE_START = /^\s*\{\s*(?:"(?:format|terraform)_version"\s*:\s*"[^"]*"\s*,\s*)+"values"/;

/** Whether the file is for `readStateFile`, if only to be told what is wrong with it. */
export async function isMeantAsState(file: string): Promise<boolean> {
  if (!(await statOf(file))?.isFile()) return false;
  if (/\.tfstate(?:\.\d+)?(?:\.backup)?$/i.test(file)) return true;
  const handle = await fs.open(file).catch(() => undefined);
  if (!handle) return false;
  const { buffer } = await handle.read({ buffer: Buffer.alloc(HEAD_BYTES) }).finally(() => handle.close());
  const head = new TextDecoder(encodingOf(buffer)).decode(buffer);
  return STATE_START.test(head) || SHOWN_STATE_START.test(head);
}

function textOf(bytes: Uint8Array): string {
  if (isZip(bytes)) fail('This is an archive or a binary plan, not a state', PULL);
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return fail('This file is not UTF-8 or UTF-16 text', PULL);
  }
}

function checkKind(top: JsonObject): void {
  if (top.has('encrypted_data'))
    fail(
      'This state is encrypted',
      'Run "tofu state pull" where its configuration and key are, and open what that prints.',
    );
  if (top.has('format_version')) {
    const what = top.has('planned_values') ? 'a plan' : 'the output of "show -json"';
    fail(`This is ${what}, not a state file`, `It lacks what providers need to read the objects. ${PULL}`);
  }
  if (top.has('backend') && !top.has('resources') && !top.has('lineage'))
    fail('This file only says which backend holds the state', PULL);
  if (!top.has('version') || !['serial', 'lineage', 'resources'].some((name) => top.has(name)))
    fail('This JSON is not a state', PULL);
  const version = asCount(top.get('version'), '"version"');
  if (version === STATE_VERSION) return;
  fail(
    `State version ${version} is not supported`,
    version > STATE_VERSION
      ? `Only version ${STATE_VERSION} can be read.`
      : `It is from Terraform 0.11 or earlier, or only names a backend. ${PULL}`,
  );
}

/** Under OpenTofu's `for_each` on a provider, each instance names its own: `provider["…"].by_region["eu"]`. */
function objectsOf(resource: JsonObject): StoredObject[] | undefined {
  const instances = arrayField(resource, 'instances').map((item) => asObject(item, 'an instance'));
  if (!instances.some((instance) => instance.has('provider')))
    return resourceFromJson(resource)?.instances.map(({ object }) => object);
  return instances.flatMap((instance) => {
    const named = stringField(instance, 'provider') || stringField(resource, 'provider');
    const [, shared = named, key = ''] = /^(.*?provider\["[^"]+"\]\.[^.[\]]+)(\[.+\])$/s.exec(named) ?? [];
    const alone = new Map<string, Json>(resource)
      .set('provider', shared)
      .set('instances', [new Map([...instance].filter(([name]) => name !== 'provider'))]);
    return (objectsOf(alone) ?? []).map((object) => {
      const { provider } = object;
      return key ? { ...object, provider: { ...provider, alias: `${provider.alias}${key}` } } : object;
    });
  });
}

function outputOf(entry: JsonObject): Value {
  return outputAsValue(
    outputFromJson(entry) ?? {
      value: impliedValueFromJson(entry.get('value') ?? null),
      sensitive: flagField(entry, 'sensitive'),
    },
  );
}

function contentOf(json: Json): StateContent {
  const top = isJsonObject(json) ? json : fail('This JSON is not a state', PULL);
  checkKind(top);
  const entries = arrayField(top, 'resources').map((item) => asObject(item, 'a resource'));
  const resources = entries.map(objectsOf);
  const objects = resources
    .flatMap((each) => each ?? [])
    .sort((a, b) => compareAddresses(a.address, b.address) || compareText(a.deposed ?? '', b.deposed ?? ''));
  const ids = objects.map(({ address, deposed }) => objectId(address, deposed));
  const repeated = ids.find((id, index) => id === ids[index + 1]);
  if (repeated) malformed(`${repeated} is listed twice`);
  // OpenTofu lists ephemeral resources, which stand for no object.
  const strange = entries.filter((entry, index) => !resources[index] && entry.get('mode') !== 'ephemeral');
  const strangeModes = new Set(strange.map((entry) => stringField(entry, 'mode')));
  return {
    serial: countField(top, 'serial'),
    cliVersion: stringField(top, 'terraform_version'),
    objects,
    leftOut: strange.reduce((sum, entry) => sum + arrayField(entry, 'instances').length, 0),
    outputs: new Map(
      [...objectField(top, 'outputs')].map(([name, entry]) => [name, outputOf(asObject(entry, 'an output'))]),
    ),
    notices: [...strangeModes].map((mode) =>
      warningDiagnostic('Some resources are left out', `Their mode, ${JSON.stringify(mode)}, is not known.`),
    ),
  };
}

/** Throws `DiagnosticError`. */
export function stateFromBytes(bytes: Uint8Array): StateContent {
  const text = textOf(bytes);
  if (text.trim() === '')
    fail('This file is empty', '"state pull" prints nothing where there is no state yet.');
  try {
    return contentOf(parseJson(text, MAX_STATE_DEPTH));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return fail('This is not a sound state file', `It cannot be read: ${error.message}.`);
  }
}

/** Neither locks nor writes anything. */
export async function readStateFile(file: string): Promise<StateContent> {
  if ((await statOf(file))?.isDirectory())
    fail(`${file} is a folder`, 'Name a state file, such as its terraform.tfstate.');
  await checkStateSize(file);
  return stateFromBytes(
    await fs.readFile(file).catch((error: unknown) => fail('The file cannot be opened', messageOf(error))),
  );
}
