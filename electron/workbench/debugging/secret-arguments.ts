// A CLI's marks don't cross the wire, and its variables are not ours to read. The configuration says where they go.
import type { Body, Expression } from '../../common/syntax/ast.ts';
import { blockName, literalKey } from '../../common/syntax/literal.ts';
import type { Value } from '../../common/values/value.ts';
import type { Module } from '../../language/config/model.ts';
import { calledFunctions, referencesOf } from '../../language/expressions/references.ts';
import type { Reference } from '../../language/expressions/scope.ts';

export type IsSecret = (expression: Expression) => boolean;

/** Whether an expression of this module draws on something sensitive or ephemeral. */
export function secrecyIn(module: Module, isSecretInput: (name: string) => boolean = () => false): IsSecret {
  const known = new Map<Expression, boolean>();
  const leadsToSecret = ({ root, steps }: Reference): boolean => {
    const [name = '', member] = steps.map((step) => (step.kind === 'attribute' ? step.name : undefined));
    if (root === 'var') {
      const variable = module.variables.get(name);
      return !!variable && (variable.sensitive || variable.ephemeral || isSecretInput(name));
    }
    if (root === 'local') {
      const local = module.locals.get(name);
      return !!local && isSecret(local.expression);
    }
    if (root !== 'module') return root === 'ephemeral';
    const outputs = [...(module.calls.get(name)?.module.outputs.values() ?? [])];
    return outputs.some(
      (output) => (member ?? output.name) === output.name && (output.sensitive || output.ephemeral),
    );
  };
  const isSecret: IsSecret = (expression) => {
    if (!known.has(expression)) {
      // Locals may form a cycle.
      known.set(expression, false);
      const isMarked = calledFunctions(expression).some(({ name }) => name === 'sensitive');
      known.set(expression, isMarked || referencesOf(expression).some(leadsToSecret));
    }
    return known.get(expression) === true;
  };
  return isSecret;
}

const entryOf = (value: Value | undefined, name: string): Value | undefined =>
  value && 'entries' in value ? value.entries.get(name) : undefined;

function partsFrom(expression: Expression, value: Value | undefined, isSecret: IsSecret): Value[] {
  if (!value || !isSecret(expression)) return [];
  if (expression.kind !== 'object' || expression.items.some(({ key }) => literalKey(key) === undefined))
    return [value];
  return expression.items.flatMap((item) =>
    partsFrom(item.value, entryOf(value, literalKey(item.key) ?? ''), isSecret),
  );
}

/** The parts of a configuration that this body would have made from secrets. */
export function secretParts(
  body: Pick<Body, 'attributes' | 'blocks'>,
  config: Value,
  isSecret: IsSecret,
): Value[] {
  const nested = body.blocks.flatMap((block) => {
    const value = entryOf(config, blockName(block));
    if (!value) return [];
    const isDynamic = block.type === 'dynamic';
    if (isDynamic && block.body.attributes.some(({ expression }) => isSecret(expression))) return [value];
    const content = isDynamic ? block.body.blocks[0]?.body : block.body;
    const items =
      'items' in value ? value.items : value.kind === 'map' ? [...value.entries.values()] : [value];
    return content ? items.flatMap((item) => secretParts(content, item, isSecret)) : [];
  });
  return [
    ...body.attributes.flatMap(({ name, expression }) =>
      partsFrom(expression, entryOf(config, name), isSecret),
    ),
    ...nested,
  ];
}
