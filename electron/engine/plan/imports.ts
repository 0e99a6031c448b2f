import { formatAddress } from '../../common/addresses/resource.ts';
import { identityType } from '../../common/schema/implied-type.ts';
import { convert, ValueError } from '../../common/values/convert.ts';
import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import { containsMark, isSensitive } from '../../common/values/marks.ts';
import { objectType, stringType, type Type } from '../../common/values/type.ts';
import { isMapping, isSequence, isWhollyKnown } from '../../common/values/value.ts';
import type { Import } from '../../language/config/model.ts';
import { evaluate } from '../../language/expressions/evaluate.ts';
import { iterate } from '../../language/expressions/iterate.ts';
import type { Scope } from '../../language/expressions/scope.ts';
import { importsInto } from '../graph/needs.ts';
import type { ProviderNode, ResourceNode } from '../graph/nodes.ts';
import type { ImportKey } from '../lifecycle/import.ts';
import type { Repeat } from '../walk/instances.ts';
import type { ResourceInstance } from '../walk/resource-instances.ts';
import type { Walk } from '../walk/walk.ts';
import { evaluateAddress } from './address-expression.ts';

function importRepeats({ forEach }: Import, scope: Scope): Repeat[] {
  if (!forEach) return [{ key: undefined }];
  const collection = evaluate(forEach, scope);
  const keysKnown =
    isMapping(collection) ||
    (isSequence(collection) && (collection.kind !== 'set' || isWhollyKnown(collection)));
  if (!keysKnown || isSensitive(collection)) {
    const detail =
      'The "for_each" of an import must be a collection whose keys are known when planning, and not sensitive.';
    fail('Invalid for_each argument', detail, { range: forEach.range });
  }
  return iterate(collection).map(([eachKey, eachValue]) => ({ key: undefined, eachKey, eachValue }));
}

export function identityArgumentType({ provider }: ProviderNode, type: string, range?: SourceRange): Type {
  const identity = provider.schema.identities.get(type);
  if (!identity)
    fail('Import by identity is not possible', `${type} has no identity. Import it by "id".`, {
      range,
    });
  const optional = [...identity.attributes]
    .filter(([, { requiredForImport }]) => !requiredForImport)
    .map(([name]) => name);
  return objectType(identityType(identity).attributes, optional);
}

function importKey({ by: { kind, expression } }: Import, node: ResourceNode, scope: Scope): ImportKey {
  const { range } = expression;
  const refuse = (problem: string): never =>
    fail(`Invalid import ${kind}`, `The ${kind} ${problem}.`, { range });
  const given = evaluate(expression, scope);
  if (given.kind === 'null') refuse('is null');
  if (!isWhollyKnown(given)) refuse('depends on something that is not known until apply');
  if (containsMark(given)) refuse('is sensitive or ephemeral, but has to be shown in the plan');
  try {
    const value = convert(
      given,
      kind === 'id' ? stringType : identityArgumentType(node.provider, node.resource.type, range),
    );
    if (value.kind !== 'string') return { identity: value };
    return value.value === '' ? refuse('is empty') : { id: value.value };
  } catch (error) {
    if (error instanceof ValueError) refuse(`is unsuitable: ${error.message}`);
    throw error;
  }
}

/** The instance addresses that one `import` block names, each with its key. */
export async function importTargets(
  walk: Walk,
  entry: Import,
  node: ResourceNode,
): Promise<[string, ImportKey][]> {
  const targets: [string, ImportKey][] = [];
  for (const repeat of await walk.evaluate(walk.root, {}, (scope) => importRepeats(entry, scope))) {
    const [{ instance }, key] = await walk.evaluate(
      walk.root,
      { repeat },
      (scope) => [evaluateAddress(entry.to, scope), importKey(entry, node, scope)] as const,
    );
    targets.push([instance ? formatAddress(instance) : entry.block, key]);
  }
  return targets;
}

/** What the `import` blocks want imported into the instances of one block, by instance address. */
export async function importKeys(
  walk: Walk,
  node: ResourceNode,
  instances: readonly ResourceInstance[],
): Promise<Map<string, ImportKey>> {
  const keys = new Map<string, ImportKey>();
  const declared = new Set(instances.map(({ id }) => id));
  for (const entry of importsInto(walk.root.site, node.id)) {
    const subject = { range: entry.to.range };
    for (const [id, key] of await importTargets(walk, entry, node)) {
      if (!declared.has(id))
        fail('Import target does not exist', `The configuration makes no instance ${id}.`, subject);
      if (keys.has(id))
        fail('Duplicate import', `More than one object is to be imported into ${id}.`, subject);
      keys.set(id, key);
    }
  }
  return keys;
}
