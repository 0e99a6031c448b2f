// Reduces a plan in the `show -json` format to what it would do, in a form that `toEqual` can compare.
import { isJsonArray, isJsonNumber, isJsonObject, type Json } from '../../electron/common/json/json.ts';
import { parseJson } from '../../electron/common/json/parse.ts';

function plain(json: Json | undefined): any {
  if (isJsonNumber(json)) return `#${json.digits}`;
  if (isJsonArray(json)) return json.map(plain);
  return isJsonObject(json) ? Object.fromEntries([...json].map(([key, item]) => [key, plain(item)])) : json;
}

/** A value with its two masks folded in. The order of elements counts, sets' too. */
function masked(value, unknown, sensitive) {
  if (sensitive === true) return { sensitive: masked(value, unknown, undefined) };
  if (unknown === true) return '(unknown)';
  if (value === null || typeof value !== 'object') return value ?? null;
  const member = (key) => masked(value[key], unknown?.[key], sensitive?.[key]);
  if (Array.isArray(value)) return value.map((_, index) => member(index));
  return Object.fromEntries(Object.keys({ ...value, ...unknown }).map((key) => [key, member(key)]));
}

const effect = (change) => ({
  actions: change.actions.join('+'),
  before: masked(change.before, undefined, undefined),
  after: masked(change.after, change.after_unknown, change.after_sensitive),
});

export function summarizePlan(text: string): Record<string, any> {
  const plan = plain(parseJson(text));
  const resources = (plan.resource_changes ?? [])
    .filter(({ mode }) => mode !== 'ephemeral')
    .map(({ address, deposed, previous_address, action_reason, change }) => [
      deposed ? `${address} (deposed)` : address,
      {
        ...effect(change),
        reason: action_reason,
        movedFrom: previous_address,
        importing: change.importing?.id,
        replacePaths: change.replace_paths?.map((steps) => steps.join('.')).sort(),
      },
    ]);
  const outputs = Object.entries(plan.output_changes ?? {}).map(([name, change]) => [
    `output.${name}`,
    effect(change),
  ]);
  return Object.fromEntries([...resources, ...outputs]);
}

export function pendingChanges(text: string): string[] {
  return Object.entries(summarizePlan(text))
    .filter(([, { actions }]) => actions !== 'no-op' && actions !== 'read')
    .map(([address, { actions }]) => `${actions} ${address}`);
}
