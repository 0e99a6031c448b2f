import { DiagnosticError } from '../../common/values/diagnostics.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { unknownValue, type Value } from '../../common/values/value.ts';
import { FunctionError, FunctionRefusal, PathRefusal, type Template } from '../functions/definition.ts';
import { type Attempt, attemptValue, type Frame } from './frame.ts';
import { referencesOf } from './references.ts';
import type { Scope } from './scope.ts';

/** Templates that render templates. */
const MAX_TEMPLATE_DEPTH = 100;

function attemptNested(template: Template, frame: Frame): Attempt {
  if (frame.spent.templates >= MAX_TEMPLATE_DEPTH)
    throw new FunctionRefusal(`templates can be nested at most ${MAX_TEMPLATE_DEPTH} deep`);
  frame.spent.templates++;
  try {
    return attemptValue(template.expression, frame);
  } catch (error) {
    // What is refused inside a template is refused at the call, which has a place in a configuration file.
    const refusal = error instanceof DiagnosticError ? error.diagnostics[0] : undefined;
    if (!refusal) throw error;
    const place = frame.spent.templates > 1 ? '' : `in ${template.describePlace(refusal.range)}: `;
    if (refusal.ticket !== undefined) throw new PathRefusal('A path in the template', refusal.ticket);
    throw new FunctionRefusal(place + refusal.detail, undefined, refusal.summary);
  } finally {
    frame.spent.templates--;
  }
}

/** Evaluates the template of `templatefile` or `templatestring`, which sees only the variables it is given. */
export function renderTemplate(
  template: Template,
  variables: ReadonlyMap<string, Value>,
  caller: Frame,
): Value {
  const missing = referencesOf(template.expression).find(({ root }) => !variables.has(root));
  if (missing) {
    const problem = `${template.describePlace(missing.range)}, uses "${missing.root}", but no such variable is given.`;
    throw new FunctionError(
      problem + didYouMean(missing.root, variables.keys()),
      1,
      'the template uses a variable that is not given',
    );
  }
  const scope: Scope = {
    resolve: ({ root }) => ({ value: variables.get(root) ?? unknownValue(), consumed: 0 }),
    providerFunction: caller.scope.providerFunction?.bind(caller.scope),
    functions: caller.scope.functions,
  };
  const { value, problems } = attemptNested(template, { ...caller, scope, bindings: undefined });
  const [problem] = problems;
  if (!problem) return value;
  const message = `${template.describePlace(problem.range)}: ${problem.summary}: ${problem.detail}`;
  throw new FunctionError(message, undefined, `the template has an error: ${problem.summary}`);
}
