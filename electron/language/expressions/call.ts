import type { ExpressionOf } from '../../common/syntax/ast.ts';
import { isUntyped, tryConvert, ValueError } from '../../common/values/convert.ts';
import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { isSequence, isWhollyKnown, boolValue, unknownValue, type Value } from '../../common/values/value.ts';
import { boolType } from '../../common/values/type.ts';
import { builtInFunctions } from '../functions/built-in.ts';
import { OUT_OF_REACH, outOfReach } from '../../workspace/reach.ts';
import {
  type CallContext,
  type FunctionDefinition,
  FunctionError,
  FunctionRefusal,
  PathRefusal,
} from '../functions/definition.ts';
import { invoke, parameterAt } from '../functions/invoke.ts';
import { kindOf } from './access.ts';
import { holdsSecret } from './deep-marks.ts';
import { adopt, attemptValue, type Frame, report, valueOf } from './frame.ts';
import { remember } from './remember.ts';
import { renderTemplate } from './render.ts';

type Call = ExpressionOf<'call'>;

interface Argument {
  readonly value: Value;
  readonly range: SourceRange;
}

const isProviderCall = ({ name }: Call): boolean => name.startsWith('provider::');

/** A result that is partly unknown may still fail once it is known, so nothing is promised about it. */
function evaluateTry({ args, range }: Call, frame: Frame): Value {
  const reasons: string[] = [];
  for (const argument of args) {
    const { value, problems } = attemptValue(argument, frame);
    const [problem] = problems;
    if (!problem)
      return remember(value, evaluateTry, frame, () => (isWhollyKnown(value) ? value : unknownValue()));
    reasons.push(`\n- ${problem.summary}: ${problem.detail}`);
  }
  const detail =
    args.length > 0
      ? `Every argument of try has an error:${reasons.join('')}`
      : 'try needs at least one argument.';
  return report(frame, range, 'Error in function call', detail);
}

function evaluateCan({ args, range }: Call, frame: Frame): Value {
  const [argument] = args;
  if (!argument || args.length > 1)
    return report(frame, range, 'Error in function call', 'can takes one argument.');
  const { value, problems } = attemptValue(argument, frame);
  if (problems.length > 0) return boolValue(false);
  return isWhollyKnown(value) ? boolValue(true) : unknownValue(boolType);
}

/** These take expressions, not values. */
const ERROR_CATCHERS = new Map([
  ['try', evaluateTry],
  ['can', evaluateCan],
]);

export const functionNames = (): string[] => [...builtInFunctions.keys(), ...ERROR_CATCHERS.keys()];

/** The items of a last argument followed by `...`, or undefined if they can't be told. */
function expand(call: Call, frame: Frame): Argument[] | undefined {
  const last = call.args.at(-1);
  if (!call.expandLast || !last) return [];
  const given = attemptValue(last, frame);
  const value = adopt(frame, given);
  if (given.problems.length > 0) return undefined;
  if (isSequence(value))
    return value.items.map((item) => ({ value: withMarks(item, value.marks), range: last.range }));
  if (value.kind !== 'unknown' || !(isUntyped(value) || ['list', 'set', 'tuple'].includes(kindOf(value)))) {
    report(
      frame,
      last.range,
      'Invalid expanding argument',
      'Only a list, set or tuple can stand before "...".',
    );
  }
  return undefined;
}

function hasRightCount(
  call: Call,
  { parameters, variadic }: FunctionDefinition,
  args: readonly Argument[],
  frame: Frame,
): boolean {
  const missing = parameters[args.length];
  const surplus = variadic ? undefined : args[parameters.length];
  const count = `${call.name} takes ${variadic ? 'at least ' : ''}${parameters.length} argument${parameters.length === 1 ? '' : 's'}`;
  if (missing)
    report(frame, call.range, 'Not enough function arguments', `${count}; "${missing.name}" is missing.`);
  if (surplus) report(frame, surplus.range, 'Too many function arguments', `${count}.`);
  return !missing && !surplus;
}

function callDefinition(
  call: Call,
  definition: FunctionDefinition,
  context: CallContext,
  frame: Frame,
): Value {
  const before = frame.problems.length;
  const expanded = expand(call, frame);
  if (!expanded) return unknownValue();
  const written = call.expandLast ? call.args.slice(0, -1) : call.args;
  const args = [
    ...written.map((argument) => ({ value: valueOf(argument, frame), range: argument.range })),
    ...expanded,
  ];
  if (!hasRightCount(call, definition, args, frame) || frame.problems.length > before) return unknownValue();
  const [only] = args;
  const answer = (): Value => callWith(call, definition, args, context, frame);
  // Every built-in function that takes just one collection is pure.
  return only && args.length === 1 && !isProviderCall(call)
    ? remember(only.value, definition, frame, answer)
    : answer();
}

function callWith(
  call: Call,
  definition: FunctionDefinition,
  args: readonly Argument[],
  context: CallContext,
  frame: Frame,
): Value {
  const before = frame.problems.length;

  const secret = (): boolean => frame.secret || args.some(({ value }) => holdsSecret(value));
  const reportArgument = (position: number, reason: string): Value => {
    const detail = `Invalid value for "${parameterAt(definition, position).name}" of ${call.name}: ${reason}.`;
    return report(frame, (args[position] ?? call).range, 'Invalid function argument', detail);
  };
  const values = args.map(({ value }, position) => {
    const converted = tryConvert(value, parameterAt(definition, position).type);
    if (!(converted instanceof ValueError)) return converted;
    return reportArgument(position, secret() ? converted.reason : converted.message);
  });
  if (frame.problems.length > before) return unknownValue();
  try {
    return invoke(definition, values, context);
  } catch (error) {
    if (!(error instanceof FunctionError)) throw error;
    // A provider's message may quote anything that it was given.
    const discreet = isProviderCall(call)
      ? 'the reason is hidden, since an argument is sensitive'
      : error.discreetMessage;
    const reason = (secret() ? discreet : error.message).replace(/\.$/, '');
    if (error instanceof PathRefusal)
      fail(OUT_OF_REACH, outOfReach(reason), { range: call.range, ticket: error.ticket });
    if (error instanceof FunctionRefusal)
      fail(`Unsupported use of ${call.name}`, `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`, {
        range: call.range,
      });
    if (error.argument !== undefined) return reportArgument(error.argument, reason);
    return report(frame, call.range, 'Error in function call', `${call.name} failed: ${reason}.`);
  }
}

export function evaluateCall(call: Call, frame: Frame): Value {
  const { scope } = frame;
  if (!scope.functions)
    return report(frame, call.range, 'Function calls not allowed', "Functions can't be called here.");
  const name = call.name.replace(/^core::/, '');
  const catcher = ERROR_CATCHERS.get(name);
  if (catcher) {
    if (!call.expandLast) return catcher(call, frame);
    fail(`Unsupported use of ${name}`, `Write out the arguments of ${name} in place of "...".`, {
      range: call.range,
    });
  }
  const definition = isProviderCall(call)
    ? scope.providerFunction?.(call.name, call.range)
    : builtInFunctions.get(name);
  if (!definition) {
    const detail = `There is no function named "${call.name}".${didYouMean(name, functionNames())}`;
    return report(frame, call.range, 'Call to unknown function', detail);
  }
  const render: CallContext['render'] = (template, variables) => renderTemplate(template, variables, frame);
  return callDefinition(call, definition, { ...scope.functions, render }, frame);
}
