import { formatAddress, formatBlockAddress } from '../../common/addresses/resource.ts';
import { isReplace, type ResourceChange } from '../../common/changes/plan.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { valuesIdentical } from '../../common/values/equality.ts';
import type { Path } from '../../common/values/path.ts';
import { nullValue } from '../../common/values/value.ts';
import { valueAt } from '../../common/values/walk.ts';
import type { ResourceInstance } from '../walk/resource-instances.ts';
import { evaluateAddress } from './address-expression.ts';
import type { Planning } from './planning.ts';

function fires({ action, before, after }: ResourceChange, path: Path): boolean {
  if (action !== 'update' && !isReplace(action)) return false;
  return (
    path.length === 0 ||
    !valuesIdentical(valueAt(before, path) ?? nullValue(), valueAt(after, path) ?? nullValue())
  );
}

/** Whether something in the instance's `replace_triggered_by` is planned to change. */
export async function isTriggered(
  { walk, steps, stepsByBlock }: Planning,
  { node, module, repeat }: ResourceInstance,
): Promise<boolean> {
  for (const expression of node.resource.replaceTriggeredBy) {
    const { instance, rest } = await walk.evaluate(module, { repeat }, (scope) =>
      evaluateAddress(expression, scope),
    );
    if (!instance) continue;
    const address = { ...instance, module: module.path };
    const id = formatAddress(address);
    const whole = address.key === undefined && rest.length === 0;
    const candidates = whole ? (stepsByBlock.get(formatBlockAddress(address)) ?? []) : [steps.get(id)];
    const changes = candidates.flatMap((step) =>
      step && (!whole || formatAddress({ ...step.change.address, key: undefined }) === id) ? step.change : [],
    );
    if (changes.length === 0)
      fail('Nothing to be triggered by', `The configuration makes no instance of ${id}.`, {
        range: expression.range,
      });
    if (changes.some((change) => fires(change, rest))) return true;
  }
  return false;
}
