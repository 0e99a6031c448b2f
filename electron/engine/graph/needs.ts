import type { Expression } from '../../common/syntax/ast.ts';
import { childExpressions } from '../../common/syntax/walk.ts';
import { bodyReferences } from '../../language/blocks/references.ts';
import type { Condition, Import } from '../../language/config/model.ts';
import { referencesOf } from '../../language/expressions/references.ts';
import type { Reference } from '../../language/expressions/scope.ts';
import { append } from '../groups.ts';
import type { GraphNode, ModuleSite, ResourceNode } from './nodes.ts';
import type { ReferenceContext } from './references.ts';

export interface Need {
  readonly references: readonly Reference[];
  readonly context: ReferenceContext;
  /** From `depends_on`. */
  readonly explicit?: boolean;
}

const referencesIn = (...expressions: readonly (Expression | undefined)[]): Reference[] =>
  expressions.flatMap((expression) => (expression ? referencesOf(expression) : []));

const conditionReferences = (conditions: readonly Condition[]): Reference[] =>
  conditions.flatMap(({ condition, message }) => referencesIn(condition, message));

/** The keys of an address, which are evaluated while the rest of it is not. */
function keysOf(address: Expression): Expression[] {
  return address.kind === 'index'
    ? [...keysOf(address.target), address.key]
    : childExpressions(address).flatMap(keysOf);
}

const importsByBlock = new WeakMap<ModuleSite, Map<string, Import[]>>();

export function importsInto(root: ModuleSite, block: string): readonly Import[] {
  let index = importsByBlock.get(root);
  if (!index) {
    index = new Map();
    for (const entry of root.module.imports) append(index, entry.block, entry);
    importsByBlock.set(root, index);
  }
  return index.get(block) ?? [];
}

export function importNeeds({ to, by, forEach }: Import, root: ModuleSite): Need[] {
  return [
    { references: referencesIn(forEach), context: { site: root } },
    {
      references: referencesIn(by.expression, ...keysOf(to)),
      context: { site: root, repetition: forEach && 'for_each' },
    },
  ];
}

function resourceNeeds({ id, site, resource, schema }: ResourceNode, root: ModuleSite): Need[] {
  const outside = { site, check: resource.check };
  const context = { ...outside, repetition: resource.repetition?.kind };
  return [
    { references: referencesIn(resource.repetition?.expression), context: outside },
    { references: resource.dependsOn, context: outside, explicit: true },
    { references: bodyReferences(resource.body, schema.block), context },
    { references: referencesIn(...resource.replaceTriggeredBy), context },
    { references: conditionReferences(resource.preconditions), context },
    { references: conditionReferences(resource.postconditions), context: { ...context, allowSelf: true } },
    ...importsInto(root, id).flatMap((entry) => importNeeds(entry, root)),
  ];
}

/** Everything that a node refers to. */
export function needsOf(node: GraphNode, root: ModuleSite): Need[] {
  const { site } = node;
  const { caller } = site;
  const context = { site };
  switch (node.kind) {
    case 'resource':
      return resourceNeeds(node, root);
    case 'provider':
      return node.block
        ? [{ references: bodyReferences(node.block.body, node.provider.schema.provider.block), context }]
        : [];
    case 'local':
      return [{ references: referencesIn(node.local.expression), context }];
    case 'output':
      return [
        {
          references: [
            ...referencesIn(node.output.expression),
            ...conditionReferences(node.output.preconditions),
          ],
          context,
        },
        { references: node.output.dependsOn, context, explicit: true },
      ];
    case 'check':
      return [
        { references: conditionReferences(node.check.assertions), context: { site, check: node.check.name } },
      ];
    case 'variable': {
      const validations = { references: conditionReferences(node.variable.validations), context };
      if (!caller) return [validations];
      const references = referencesIn(caller.call.arguments.get(node.variable.name)?.expression);
      return [
        validations,
        { references, context: { site: caller.site, repetition: caller.call.repetition?.kind } },
      ];
    }
    case 'open-module':
      if (!caller) return [];
      return [
        { references: referencesIn(caller.call.repetition?.expression), context: { site: caller.site } },
        { references: caller.call.dependsOn, context: { site: caller.site }, explicit: true },
      ];
    case 'close-module':
      return [];
  }
}
