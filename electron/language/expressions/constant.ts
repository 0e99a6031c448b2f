import type { Expression } from '../../common/syntax/ast.ts';
import { fail } from '../../common/values/diagnostics.ts';
import type { Value } from '../../common/values/value.ts';
import { evaluate } from './evaluate.ts';
import { calledFunctions } from './references.ts';

/** For places that are read before anything else is. `what` names the place: `A variable's default`. */
export function evaluateConstant(expression: Expression, what: string): Value {
  const place = what.charAt(0).toUpperCase() + what.slice(1);
  const [call] = calledFunctions(expression);
  if (call) {
    fail('Function calls not allowed', `${place} must be a constant, so it can't call ${call.name}.`, {
      range: call.range,
    });
  }
  return evaluate(expression, {
    resolve: ({ root, range }) =>
      fail(
        'Variables not allowed',
        `${place} must be a constant, so it can't refer to ${root}. Text needs quotes.`,
        { range },
      ),
  });
}
