import type { Expression } from '../../common/syntax/ast.ts';
import { ValueError } from '../../common/values/convert.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { containsMark } from '../../common/values/marks.ts';
import { formatPath, stepSelector } from '../../common/values/path.ts';
import { stringValue, type Value } from '../../common/values/value.ts';
import type { Base } from '../../workspace/reach.ts';
import { evaluate } from '../expressions/evaluate.ts';
import type { Reference, Scope } from '../expressions/scope.ts';
import { primitiveOf } from './content.ts';
import type { Module } from './model.ts';
import { applyConstraint } from './type-constraint.ts';

const MAX_CHAIN = 100;

export interface StaticPlace extends Base {
  readonly workspace: string;
}

function unavailable(reference: Reference, reason: string): never {
  const name = `${reference.root}.${formatPath(reference.steps.slice(0, 1))}`;
  const detail = `This is needed before anything is planned, but ${name} ${reason}.`;
  fail('Value not available yet', detail, { range: reference.range });
}

/** What is known before planning, for module sources and the backend: variables, locals, paths and functions. */
export function staticScope(
  module: Pick<Module, 'folder' | 'variables' | 'locals'>,
  { folder, reach, workspace }: StaticPlace,
  inputOf: (name: string) => Value | undefined,
): Scope {
  const fixed = Object.entries({
    'path.module': module.folder,
    'path.root': '.',
    'path.cwd': folder.replaceAll('\\', '/'),
    'terraform.workspace': workspace,
    'tofu.workspace': workspace,
  });
  const known = new Map(fixed.map(([key, text]) => [key, stringValue(text)]));
  const pending = new Set<string>();

  const variableValue = (name: string, reference: Reference): Value => {
    const variable = module.variables.get(name) ?? unavailable(reference, 'is not declared');
    if (variable.sensitive || variable.ephemeral) unavailable(reference, 'is sensitive or ephemeral');
    const given = inputOf(name);
    if (!given || (given.kind === 'null' && !variable.nullable)) {
      return variable.default ?? unavailable(reference, 'has no value');
    }
    try {
      return variable.constraint ? applyConstraint(given, variable.constraint) : given;
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      return unavailable(reference, `does not fit its type: ${error.message}`);
    }
  };

  const compute = (name: string, reference: Reference): Value => {
    if (reference.root === 'var') return variableValue(name, reference);
    if (reference.root !== 'local') unavailable(reference, 'is neither a variable nor a local value');
    return evaluate((module.locals.get(name) ?? unavailable(reference, 'is not declared')).expression, scope);
  };

  const scope: Scope = {
    functions: { folder, reach, phase: 'plan' },
    resolve(reference) {
      const [step] = reference.steps;
      const name = step ? String(stepSelector(step)) : '';
      const key = `${reference.root}.${name}`;
      if (pending.has(key)) unavailable(reference, 'depends on itself');
      if (pending.size > MAX_CHAIN)
        unavailable(reference, `ends a chain of more than ${MAX_CHAIN} local values`);
      pending.add(key);
      try {
        const value = known.get(key) ?? compute(name, reference);
        known.set(key, value);
        return { value, consumed: 1 };
      } finally {
        pending.delete(key);
      }
    },
  };
  return scope;
}

/** Nothing for null. Throws `DiagnosticError`. */
export function staticString(
  expression: Expression | undefined,
  name: string,
  scope: Scope,
): string | undefined {
  if (!expression) return undefined;
  const value = evaluate(expression, scope);
  if (value.kind === 'unknown' || containsMark(value)) {
    const detail = `"${name}" must be known before anything is planned, and cannot be sensitive.`;
    fail('Value not available yet', detail, { range: expression.range });
  }
  return value.kind === 'null' ? undefined : primitiveOf(value, 'string', name, expression).value;
}
