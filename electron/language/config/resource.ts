import { addressFromSteps, formatAddress, type ResourceMode } from '../../common/addresses/resource.ts';
import type { Block, Expression } from '../../common/syntax/ast.ts';
import { literalString, traversalOf } from '../../common/syntax/literal.ts';
import { formatPath } from '../../common/values/path.ts';
import { asNativeExpression } from './body.ts';
import { Content, evaluable, nameOf, type Shape } from './content.ts';
import {
  chainOf,
  listItems,
  readConditions,
  readDependsOn,
  readLegacyReference,
  readRepetition,
  stepsOf,
} from './meta-arguments.ts';
import type { Check, Resource } from './model.ts';
import { readProviderUse } from './providers.ts';
import type { Report } from './report.ts';

const RESOURCE: Shape = {
  attributes: ['count', 'for_each', 'provider', 'depends_on'],
  blocks: { lifecycle: [] },
  unsupported: ['provisioner', 'connection'],
  reservedBlocks: ['locals'],
  open: true,
};
// A data source's own schema may have a block named "connection".
const DATA: Shape = { ...RESOURCE, unsupported: [] };
const MANAGED_ONLY = ['create_before_destroy', 'prevent_destroy', 'ignore_changes', 'replace_triggered_by'];
const LIFECYCLE: Shape = {
  attributes: ['enabled', ...MANAGED_ONLY],
  blocks: { precondition: [], postcondition: [] },
  unsupported: ['action_trigger'],
};
const CHECK: Shape = { blocks: { data: ['type', 'name'], assert: [] } };
const NOT_RESOURCES = ['var', 'local', 'module', 'path', 'terraform', 'tofu', 'self', 'count', 'each'];

export const resourceKey = ({ mode, type, name }: Pick<Resource, 'mode' | 'type' | 'name'>): string =>
  formatAddress({ module: [], mode, type, name });

function readIgnoreChanges(written: Expression | undefined, report: Report): Resource['ignoreChanges'] {
  const keyword = written && asNativeExpression(written);
  if (keyword?.kind === 'variable' && keyword.name === 'all') return 'all';
  return listItems(written, report).flatMap((item) => {
    const reference =
      literalString(item) === '*'
        ? report.error('Invalid ignore_changes wildcard', 'Write ignore_changes = all.', item.range)
        : readLegacyReference(item, report);
    return reference ? [{ path: stepsOf(reference), range: item.range }] : [];
  });
}

function isTriggerKey(key: Expression): boolean {
  const traversal = traversalOf(key);
  if (!traversal) return key.kind === 'number' || literalString(key) !== undefined;
  return ['count.index', 'each.key'].includes(formatPath(stepsOf(traversal)));
}

function isTrigger(trigger: Expression): boolean {
  const chain = chainOf(trigger);
  if (!chain || NOT_RESOURCES.includes(chain.root) || !chain.keys.every(isTriggerKey)) return false;
  return addressFromSteps(stepsOf(chain)).instance?.mode === 'managed';
}

function readTriggers(written: Expression | undefined, report: Report): Expression[] {
  return listItems(written, report)
    .map(asNativeExpression)
    .filter((trigger) => {
      if (isTrigger(trigger)) return true;
      const detail =
        'Expected a managed resource or one of its attributes. Keys may use count.index or each.key.';
      report.error('Invalid replace_triggered_by expression', detail, trigger.range);
      return false;
    });
}

/** `check` is the name of the check block that a data source stands in. */
export function readResource(block: Block, report: Report, check?: string): Resource {
  const mode: ResourceMode = block.type === 'data' || block.type === 'ephemeral' ? block.type : 'managed';
  const type = nameOf(block, `${block.type} type`, report);
  const content = new Content(block.body, mode === 'data' ? DATA : RESOURCE, report);
  const lifecycleBlock = content.single('lifecycle');
  const lifecycle = new Content(
    lifecycleBlock?.body ?? { ...block.body, attributes: [], blocks: [] },
    LIFECYCLE,
    report,
  );
  for (const name of mode === 'managed' ? [] : MANAGED_ONLY) {
    const range = lifecycle.raw(name)?.range;
    if (range) report.error('Invalid lifecycle argument', `"${name}" is for resource blocks only.`, range);
  }
  const repetition = readRepetition(content, lifecycle, report);
  const notInCheck = lifecycleBlock?.headerRange ?? repetition.repetition?.expression.range;
  if (check !== undefined && notInCheck) {
    const detail = 'A data source in a check block cannot have count, for_each or lifecycle.';
    report.error('Invalid nested data block', detail, notInCheck);
  }
  const written = content.raw('provider');
  const { name: provider = type.replace(/_.*/s, '').toLowerCase(), alias } =
    (written && readProviderUse(written, report)) ?? {};
  const createBeforeDestroy = lifecycle.bool('create_before_destroy');
  return {
    mode,
    type,
    name: nameOf(block, block.type, report, 1),
    range: block.headerRange,
    body: evaluable(content.rest(), report),
    provider: { name: provider, ...(alias && { alias }) },
    ...repetition,
    dependsOn: readDependsOn(content, report),
    ...(createBeforeDestroy !== undefined && { createBeforeDestroy }),
    preventDestroy: lifecycle.bool('prevent_destroy') ?? false,
    ignoreChanges: readIgnoreChanges(lifecycle.raw('ignore_changes'), report),
    replaceTriggeredBy: readTriggers(lifecycle.raw('replace_triggered_by'), report),
    preconditions: readConditions(lifecycle.all('precondition'), report),
    postconditions: readConditions(lifecycle.all('postcondition'), report),
    ...(check !== undefined && { check }),
  };
}

export function readCheck(block: Block, report: Report): { check: Check; data: Resource | undefined } {
  const name = nameOf(block, 'check', report);
  const content = new Content(block.body, CHECK, report);
  const asserts = content.all('assert');
  if (asserts.length === 0)
    report.error('Missing assert block', 'A check needs at least one.', block.headerRange);
  const data = content.single('data');
  return {
    check: { name, assertions: readConditions(asserts, report), range: block.headerRange },
    data: data && readResource(data, report, name),
  };
}
