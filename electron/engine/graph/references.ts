import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import type { Path } from '../../common/values/path.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import type { Repetition } from '../../language/config/model.ts';
import type { Reference } from '../../language/expressions/scope.ts';
import { closeModuleId, type GraphNode, type ModuleSite, openModuleId } from './nodes.ts';
import { referentOf } from './referent.ts';
import { checkSchemaPath } from './static-path.ts';

/** Where a reference stands, which decides what it may name. */
export interface ReferenceContext {
  readonly site: ModuleSite;
  readonly repetition?: Repetition['kind'];
  readonly allowSelf?: boolean;
  /** The `check` block that it is in. */
  readonly check?: string;
}

const FIXED_NAMES = {
  path: ['module', 'root', 'cwd'],
  terraform: ['workspace', 'applying'],
  count: ['index'],
  each: ['key', 'value'],
} as const;

function undeclared(what: string, name: string, declared: Iterable<string>, range: SourceRange): never {
  return fail(
    `Reference to undeclared ${what}`,
    `No ${what} "${name}" is declared in this module.${didYouMean(name, declared)}`,
    { range },
  );
}

/** The steps after the instance key. */
function afterKey(name: string, repetition: Repetition | undefined, steps: Path, range: SourceRange): Path {
  const [first] = steps;
  if (repetition === undefined || repetition.kind === 'enabled' || first === undefined) return steps;
  if (first.kind !== 'attribute') return steps.slice(1);
  const example = `${name}[${repetition.kind === 'count' ? 'count.index' : 'each.key'}].${first.name}`;
  return fail(
    'Missing instance key',
    `${name} has "${repetition.kind}" set, so name one of its instances, as in ${example}.`,
    { range },
  );
}

/** Unlike a resource's attribute, a missing output is an error only when it is evaluated, so `try` can catch it. */
function moduleTargets(site: ModuleSite, name: string, steps: Path, range: SourceRange): string[] {
  const child = site.children.get(name) ?? undeclared('module', name, site.children.keys(), range);
  const repetition = child.caller?.call.repetition?.kind;
  const output = steps[repetition === 'count' || repetition === 'for_each' ? 1 : 0];
  const exists = output?.kind === 'attribute' && child.module.outputs.has(output.name);
  return exists ? [`${child.prefix}output.${output.name}`, openModuleId(child)] : [closeModuleId(child)];
}

/** The ids of the nodes that a reference needs. Throws if it can be seen to be wrong without evaluating anything. */
export function referenceTargets(
  reference: Reference,
  context: ReferenceContext,
  nodes: ReadonlyMap<string, GraphNode>,
): string[] {
  const { site } = context;
  const { range } = reference;
  const { kind, name, consumed } = referentOf(reference);
  const rest = reference.steps.slice(consumed);
  switch (kind) {
    case 'var':
      if (!site.module.variables.has(name))
        undeclared('input variable', name, site.module.variables.keys(), range);
      return [`${site.prefix}var.${name}`];
    case 'local':
      if (!site.module.locals.has(name)) undeclared('local value', name, site.module.locals.keys(), range);
      return [`${site.prefix}local.${name}`];
    case 'module':
      return moduleTargets(site, name, rest, range);
    case 'resource': {
      const resource =
        site.module.resources.get(name) ?? undeclared('resource', name, site.module.resources.keys(), range);
      if (resource.check !== undefined && resource.check !== context.check) {
        fail('Reference to scoped resource', `${name} can be used only inside check "${resource.check}".`, {
          range,
        });
      }
      const node = nodes.get(site.prefix + name);
      const path = afterKey(name, resource.repetition, rest, range);
      if (node?.kind === 'resource') checkSchemaPath(node.schema.block, path, range);
      return node ? [node.id] : [];
    }
    case 'self':
      if (!context.allowSelf)
        fail('Invalid "self" reference', '"self" can be used only in a postcondition.', { range });
      return [];
    default: {
      const allowed: readonly string[] = FIXED_NAMES[kind];
      if (!allowed.includes(name))
        fail(`Invalid "${kind}" attribute`, `"${kind}" has only ${allowed.join(', ')}.`, { range });
      const needed = kind === 'count' ? 'count' : kind === 'each' ? 'for_each' : undefined;
      if (needed && context.repetition !== needed) {
        fail(
          `Reference to "${kind}" out of context`,
          `${kind}.${name} can be used only in a block that has "${needed}" set.`,
          { range },
        );
      }
      return [];
    }
  }
}
