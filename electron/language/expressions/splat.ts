import type { Expression, ExpressionOf } from '../../common/syntax/ast.ts';
import { tryConvert, ValueError } from '../../common/values/convert.ts';
import { isSensitive, withMarks } from '../../common/values/marks.ts';
import {
  isCertainlyNotNull,
  lengthBounds,
  lengthRefinements,
  refinedUnknown,
} from '../../common/values/refine.ts';
import { dynamicType, listType, tupleType, type Type } from '../../common/values/type.ts';
import { memberTypes } from '../../common/values/unify.ts';
import {
  isSequence,
  listValue,
  tupleValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { kindOf } from './access.ts';
import { adopt, attemptValue, type Frame, report, valueOf } from './frame.ts';
import { remember } from './remember.ts';

function splatOver(source: Value, { each, range }: ExpressionOf<'splat'>, frame: Frame): Value {
  const secret = frame.secret || isSensitive(source);
  const take = (splatItem: Value): Value => valueOf(each, { ...frame, secret, splatItem });
  const isTuple = kindOf(source) === 'tuple';
  const takenTypes = (): Type[] =>
    memberTypes(typeOf(source)).map((type) => typeOf(take(unknownValue(type))));
  const elementType = (): Type => takenTypes()[0] ?? dynamicType;
  const resultType = (): Type => (isTuple ? tupleType(takenTypes()) : listType(elementType()));

  if (!isSequence(source)) {
    return refinedUnknown(resultType(), {
      notNull: true,
      ...(!isTuple && lengthRefinements(...lengthBounds(source))),
    });
  }
  const before = frame.problems.length;
  const items = source.items.map(take);
  if (frame.problems.length > before) return unknownValue(resultType());
  if (isTuple) return tupleValue(items);
  if (items.length === 0) return listValue(elementType(), []);
  const list = tryConvert(tupleValue(items), listType(dynamicType));
  return list instanceof ValueError
    ? report(frame, range, 'Invalid splat', `Its results differ: ${list.reason}.`)
    : list;
}

function takesOnlyAttributes(each: Expression): boolean {
  return each.kind === 'attribute' ? takesOnlyAttributes(each.target) : each.kind === 'splatItem';
}

/** A value that is not a sequence counts as a tuple of itself, or as an empty one if it is null. */
export function evaluateSplat(expression: ExpressionOf<'splat'>, frame: Frame): Value {
  const target = attemptValue(expression.target, frame);
  const source = adopt(frame, target);
  if (target.problems.length > 0) return unknownValue();
  const kind = kindOf(source);
  if (kind === 'list' || kind === 'set' || kind === 'tuple') {
    const splat = (): Value => withMarks(splatOver(source, expression, frame), source.marks);
    if (source.kind !== 'null')
      return takesOnlyAttributes(expression.each) ? remember(source, expression, frame, splat) : splat();
    return report(
      frame,
      expression.target.range,
      'Splat of null value',
      `This ${kind} is null, so it has no elements.`,
    );
  }
  if (source.kind === 'null') return withMarks(tupleValue([]), source.marks);
  const result = kind === 'dynamic' ? source : splatOver(tupleValue([source]), expression, frame);
  return withMarks(isCertainlyNotNull(source) ? result : unknownValue(), source.marks);
}
