import { isUntyped } from '../../common/values/convert.ts';
import { withMarks } from '../../common/values/marks.ts';
import { refinedUnknown } from '../../common/values/refine.ts';
import { describeType, dynamicType } from '../../common/values/type.ts';
import { type Marks, unknownValue, type Value } from '../../common/values/value.ts';
import { deepMarks, withoutAnyMarks } from '../expressions/deep-marks.ts';
import { conforms } from '../expressions/equals.ts';
import { type CallContext, type FunctionDefinition, FunctionError, type Parameter } from './definition.ts';

export function parameterAt({ parameters, variadic }: FunctionDefinition, position: number): Parameter {
  return parameters[position] ?? variadic ?? { name: `argument ${position + 1}`, type: dynamicType };
}

/** Calls with converted arguments, handling the nulls, unknowns and marks that the parameters don't allow. */
export function invoke(definition: FunctionDefinition, given: readonly Value[], context: CallContext): Value {
  definition.observe?.(given);
  let marks: Marks = 0;
  let untyped = false;
  let pending = false;
  const args = given.map((value, position) => {
    const parameter = parameterAt(definition, position);
    if (value.kind === 'null' && !parameter.allowNull && !untyped)
      throw new FunctionError("it can't be null", position);
    if (value.kind === 'unknown' && !isUntyped(value) && !conforms(value.type, parameter.type)) {
      throw new FunctionError(
        `${describeType(parameter.type)} required, but this is ${describeType(value.type)}`,
        position,
      );
    }
    untyped ||= parameter.needsType === true && isUntyped(value);
    pending ||= value.kind === 'unknown' && !parameter.allowUnknown;
    if (parameter.allowMarked) return value;
    marks |= deepMarks(value);
    return withoutAnyMarks(value);
  });
  if (untyped) return withMarks(unknownValue(), marks);
  const { returns } = definition;
  const result = pending
    ? unknownValue(typeof returns === 'function' ? returns(args.map(withoutAnyMarks)) : returns)
    : definition.call(args, context);
  if (result.kind !== 'unknown' || !definition.neverNull) return withMarks(result, marks);
  return withMarks(
    refinedUnknown(result.type, { ...result.refinements, notNull: true }),
    marks | (result.marks ?? 0),
  );
}
