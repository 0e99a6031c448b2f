import { fail } from '../../common/values/diagnostics.ts';
import type { Reference } from '../../language/expressions/scope.ts';

/** What a reference starts with, judging by its spelling alone. */
export interface Referent {
  readonly kind: 'var' | 'local' | 'module' | 'resource' | 'path' | 'terraform' | 'count' | 'each' | 'self';
  /** For a resource, its address within the module. */
  readonly name: string;
  /** How many steps belong to the name. */
  readonly consumed: number;
}

const NAMESPACES = ['var', 'local', 'module', 'path', 'terraform', 'count', 'each'] as const;

export function referentOf({ root, steps, range }: Reference): Referent {
  const names = (count: number, example: string): string => {
    const found = steps.slice(0, count).flatMap((step) => (step.kind === 'attribute' ? [step.name] : []));
    if (found.length === count) return found.join('.');
    return fail(
      'Invalid reference',
      `"${root}" names nothing by itself. Write ${example}, or put text in quotes.`,
      { range },
    );
  };
  if (root === 'self') return { kind: 'self', name: root, consumed: 0 };
  const namespace = root === 'tofu' ? 'terraform' : NAMESPACES.find((known) => known === root);
  if (namespace) return { kind: namespace, name: names(1, `${root}.NAME`), consumed: 1 };
  if (root !== 'data' && root !== 'ephemeral' && root !== 'resource') {
    return {
      kind: 'resource',
      name: `${root}.${names(1, 'a reference such as TYPE.NAME.ATTRIBUTE')}`,
      consumed: 1,
    };
  }
  const name = names(2, `${root}.TYPE.NAME`);
  return { kind: 'resource', name: root === 'resource' ? name : `${root}.${name}`, consumed: 2 };
}
