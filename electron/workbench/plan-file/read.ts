// Reads what `tofu show -json` or `terraform show -json` wrote of a plan. Nothing of it is run.
import fs from 'node:fs/promises';
import type { Plan } from '../../common/changes/plan.ts';
import { encodingOf, isZip } from '../../common/encoding.ts';
import { isJsonArray, type Json } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { ValueError } from '../../common/values/convert.ts';
import { type Diagnostic, fail, messageOf, warningDiagnostic } from '../../common/values/diagnostics.ts';
import { readOutputChange, readResourceChange } from './changes.ts';
import { readConfiguration } from './configuration.ts';
import { asEntries, asItems, asText, fieldAt } from './fields.ts';

const MAX_MEGABYTES = 200;
const HOW =
  'Save a plan with "tofu plan -out=tfplan", and open what "tofu show -json tfplan > plan.json" writes.';
const PLAN_FIELDS = ['planned_values', 'resource_changes', 'resource_drift', 'output_changes'];

/** Whether the file is for `readPlanFile`, if only to be told what is wrong with it, and not a program. */
export async function isMeantAsPlan(file: string): Promise<boolean> {
  if (!(await fs.stat(file).catch(() => undefined))?.isFile()) return false;
  if (/\.(json|tfplan|plan|tfstate)$/i.test(file)) return true;
  const handle = await fs.open(file).catch(() => undefined);
  if (!handle) return false;
  const { buffer } = await handle.read(Buffer.alloc(64), 0, 64, 0).finally(() => handle.close());
  // A binary plan is an archive whose first member is called so.
  if (isZip(buffer)) return buffer.includes('tfplan');
  return /^\s*\{/.test(new TextDecoder(encodingOf(buffer)).decode(buffer));
}

function parse(bytes: Uint8Array): Json {
  if (isZip(bytes))
    fail(
      'This is a binary plan file',
      'Only its own CLI reads it. Open what `tofu show -json FILE > plan.json` writes.',
    );
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return fail('This file is not text in UTF-8 or UTF-16', HOW);
  }
  if (text.trim() === '') fail('This file is empty', HOW);
  if (/^\s*\{\s*"@level"/.test(text)) fail('This is the log of a run, which holds no values', HOW);
  try {
    return parseJson(text);
  } catch (error) {
    return fail('This file is not complete, valid JSON', `Reading stopped: ${messageOf(error)}. ${HOW}`);
  }
}

function checkIsPlan(json: Json): void {
  const has = (name: string): boolean => fieldAt(json, name) !== undefined;
  if (has('encrypted_data')) fail('This file is encrypted', HOW);
  if (!PLAN_FIELDS.some(has))
    fail(has('values') || has('lineage') ? 'This is a state, not a plan' : 'This JSON is not a plan', HOW);
  const version = asText(fieldAt(json, 'format_version'));
  if (version === undefined || !/^[01]\./.test(version))
    fail(
      'The format of this plan is not known',
      `Its format_version is ${version ?? 'missing'}; 1.x can be read.`,
    );
  for (const name of ['resource_changes', 'resource_drift']) {
    if (!isJsonArray(fieldAt(json, name) ?? [])) fail('This plan is damaged', `Its ${name} is not a list.`);
  }
}

function warningsOf(json: Json): Diagnostic[] {
  const count = (name: string): number => asItems(fieldAt(json, name)).length;
  const warnings: [applies: boolean, summary: string, detail: string][] = [
    [
      fieldAt(json, 'errored') === true,
      'Planning failed',
      'These are only the changes found before the error.',
    ],
    [
      fieldAt(json, 'complete') === false && fieldAt(json, 'errored') !== true,
      'This plan is partial',
      `It was limited to targets, or put changes off (${count('deferred_changes')} deferred).`,
    ],
    [count('action_invocations') > 0, 'This plan also invokes actions', 'They are not shown here.'],
    [
      fieldAt(json, 'format_version') === '0.1',
      'Secrets may show',
      'This old format does not always say which values are sensitive.',
    ],
  ];
  return warnings
    .filter(([applies]) => applies)
    .map(([, summary, detail]) => warningDiagnostic(summary, detail));
}

function planOf(json: Json): Plan {
  const configuration = readConfiguration(json);
  // OpenTofu lists the ephemeral resources that it opens, which change nothing.
  const listed = (name: string): Json[] =>
    asItems(fieldAt(json, name)).filter((change) => fieldAt(change, 'mode') !== 'ephemeral');
  return {
    mode: 'normal',
    createdAt: asText(fieldAt(json, 'timestamp')) ?? '',
    changes: listed('resource_changes').map((change) => readResourceChange(change, configuration)),
    drift: listed('resource_drift').map((change) => readResourceChange(change)),
    outputs: [...asEntries(fieldAt(json, 'output_changes'))].map(([name, change]) =>
      readOutputChange(name, change),
    ),
    prior: [],
    dependencies: configuration.dependencies,
    warnings: warningsOf(json),
  };
}

/** Throws `DiagnosticError`. */
export function planFromBytes(bytes: Uint8Array): Plan {
  const json = parse(bytes);
  checkIsPlan(json);
  try {
    return planOf(json);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    return fail('This plan is damaged', `In one of its values, ${error.reason}.`);
  }
}

export async function readPlanFile(file: string): Promise<Plan> {
  const refuse = (error: unknown): never => fail('The plan file cannot be read', messageOf(error));
  const stats = await fs.stat(file).catch(refuse);
  if (!stats.isFile()) fail('The plan file cannot be read', `${file} is not a file.`);
  const megabytes = Math.ceil(stats.size / 2 ** 20);
  if (megabytes > MAX_MEGABYTES)
    fail(
      'This file is too large',
      `It has ${megabytes} MB, and a plan of up to ${MAX_MEGABYTES} MB can be opened.`,
    );
  return planFromBytes(await fs.readFile(file).catch(refuse));
}
