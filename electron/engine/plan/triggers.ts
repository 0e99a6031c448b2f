import { formatAddress } from '../../common/addresses/resource.ts';
import { type Action, isReplace, type ResourceChange } from '../../common/changes/plan.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { valuesIdentical } from '../../common/values/equality.ts';
import type { Path } from '../../common/values/path.ts';
import { followLiterally } from '../objects/literal-path.ts';
import type { ResourceInstance } from '../walk/resource-instances.ts';
import { evaluateAddress } from './address-expression.ts';
import type { Planning } from './planning.ts';

const rewrites = (action: Action): boolean => action === 'update' || isReplace(action);

function fires({ action, before, after }: ResourceChange, path: Path): boolean {
  if (!rewrites(action) || path.length === 0) return rewrites(action);
  const [old, planned] = [followLiterally(before, path), followLiterally(after, path)];
  return old && planned ? !valuesIdentical(old, planned) : old !== planned;
}

/** Whether something in the instance's `replace_triggered_by` is planned to change. */
export async function isTriggered(
  { walk, steps, actions }: Planning,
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
    const missing = (): never =>
      fail('Nothing to be triggered by', `The configuration makes no instance of ${id}.`, {
        range: expression.range,
      });
    if (
      whole
        ? [...(actions.get(id) ?? missing())].some(rewrites)
        : fires((steps.get(id) ?? missing()).change, rest)
    )
      return true;
  }
  return false;
}
