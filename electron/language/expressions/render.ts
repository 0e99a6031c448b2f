import type { Expression } from '../../common/syntax/ast.ts';
import { describeDiagnostic } from '../../common/values/diagnostics.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { unknownValue, type Value } from '../../common/values/value.ts';
import { FunctionError, FunctionRefusal } from '../functions/definition.ts';
import { attemptValue, type Frame } from './frame.ts';
import { referencesOf } from './references.ts';
import type { Scope } from './scope.ts';

/** Templates that render templates. */
export const MAX_TEMPLATE_DEPTH = 100;

/** Evaluates the template of `templatefile` or `templatestring`, which sees only the variables it is given. */
export function renderTemplate(
  template: Expression,
  variables: ReadonlyMap<string, Value>,
  caller: Frame,
): Value {
  const missing = referencesOf(template).find(({ root }) => !variables.has(root));
  if (missing) {
    const { root, range } = missing;
    const problem = `${range.file} uses "${root}" on line ${range.start.line}, but there is no such variable.`;
    throw new FunctionError(
      problem + didYouMean(root, variables.keys()),
      1,
      'the template uses a variable that is not given',
    );
  }
  const { scope: outer, spent } = caller;
  if (spent.templates >= MAX_TEMPLATE_DEPTH)
    throw new FunctionRefusal(`templates can be nested at most ${MAX_TEMPLATE_DEPTH} deep`);
  const scope: Scope = {
    resolve: ({ root }) => ({ value: variables.get(root) ?? unknownValue(), consumed: 0 }),
    providerFunction: outer.providerFunction?.bind(outer),
    functions: outer.functions,
  };
  spent.templates++;
  const { value, problems } = attemptValue(template, { ...caller, scope, bindings: undefined });
  spent.templates--;
  const [problem] = problems;
  if (problem)
    throw new FunctionError(
      describeDiagnostic(problem),
      undefined,
      `the template has an error: ${problem.summary}`,
    );
  return value;
}
