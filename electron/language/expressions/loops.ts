import type { Expression, ExpressionOf } from '../../common/syntax/ast.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { isSensitive, withMarks } from '../../common/values/marks.ts';
import { boolType, stringType, type Type } from '../../common/values/type.ts';
import {
  boolValue,
  type Marks,
  objectValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { kindOf } from './access.ts';
import { marksOf } from './deep-marks.ts';
import { demand, type Frame, report, valueOf } from './frame.ts';
import { iterate } from './iterate.ts';

/** Of all the loops in one expression together. */
const MAX_ITERATIONS = 2_000_000;

type Loop = Pick<
  ExpressionOf<'for'>,
  'keyName' | 'valueName' | 'collection' | 'key' | 'condition' | 'range'
> & {
  readonly grouped?: boolean;
};

function bind(frame: Frame, { keyName, valueName }: Loop, key: Value, item: Value, secret: boolean): Frame {
  const outer = keyName === undefined ? frame.bindings : { name: keyName, value: key, outer: frame.bindings };
  const { scope, problems, spent, evaluate } = frame;
  return { scope, bindings: { name: valueName, value: item, outer }, secret, problems, spent, evaluate };
}

/** The unknown result of a loop that can't run. A condition that could never work is an error even without items. */
function standIn(loop: Loop, collection: Value, frame: Frame): Value | undefined {
  const kind = kindOf(collection);
  if (collection.kind === 'null' || kind === 'string' || kind === 'number' || kind === 'bool') {
    const detail = `A for needs a list, set, tuple, map or object, but this is ${collection.kind === 'null' ? 'null' : `a ${kind}`}.`;
    return report(frame, loop.collection.range, 'Invalid for collection', detail);
  }
  if (kind === 'dynamic') return unknownValue();
  const before = frame.problems.length;
  const trial = loop.condition
    ? valueOf(loop.condition, bind(frame, loop, unknownValue(), unknownValue(), frame.secret))
    : boolValue(true);
  demand(frame, trial, boolType, 'for condition', (loop.condition ?? loop).range);
  if (frame.problems.length > before) return unknownValue();
  return collection.kind === 'unknown' ? withMarks(unknownValue(), marksOf([collection, trial])) : undefined;
}

/** A `for` expression or directive: a tuple of what `body` gives, or an object if the loop has a key. */
export function evaluateLoop(loop: Loop, body: (frame: Frame) => Value, frame: Frame): Value {
  const collection = valueOf(loop.collection, frame);
  const early = standIn(loop, collection, frame);
  if (early) return early;
  const pairs = iterate(collection);
  if ((frame.spent.iterations += pairs.length) > MAX_ITERATIONS) {
    const detail = `The loops of one expression can run at most ${MAX_ITERATIONS} times in all.`;
    fail('Too many iterations', detail, { range: loop.range });
  }
  const secret = frame.secret || isSensitive(collection);
  let marks: Marks = collection.marks ?? 0;
  let known = true;
  const clause = (expression: Expression, type: Type, what: string, inner: Frame): Value | undefined => {
    const given = valueOf(expression, inner);
    // Once the result is bound to be unknown, an unsuitable key or condition is no longer reported.
    const judge = known ? frame : { ...frame, problems: [] };
    const checksUnknown = loop.key !== undefined && expression === loop.condition;
    const value =
      given.kind === 'unknown' && !checksUnknown ? given : demand(judge, given, type, what, expression.range);
    marks |= given.marks ?? 0;
    known &&= value !== undefined && value.kind !== 'unknown';
    return value;
  };

  const items: Value[] = [];
  const groups = new Map<string, Value[]>();
  for (const [key, item] of pairs) {
    const inner = bind(frame, loop, key, item, secret);
    const included = loop.condition && clause(loop.condition, boolType, 'for condition', inner);
    if (loop.condition && !(included?.kind === 'bool' && included.value)) continue;
    if (!loop.key) {
      items.push(body(inner));
      continue;
    }
    const name = clause(loop.key, stringType, 'object key', inner);
    if (name?.kind !== 'string') continue;
    const group = groups.get(name.value) ?? [];
    if (group.push(body(inner)) > 1 && !loop.grouped) {
      const which = secret || name.marks ? 'same key' : `key ${JSON.stringify(name.value)}`;
      const detail = `Two items give the ${which}. To collect them in a list, put ... after the value.`;
      report(frame, loop.key.range, 'Duplicate object key', detail);
    }
    groups.set(name.value, group);
  }
  if (!known) return withMarks(unknownValue(), marks);
  const members = [...groups].map(
    ([name, group]) => [name, (!loop.grouped && group[0]) || tupleValue(group)] as const,
  );
  return withMarks(loop.key ? objectValue(members) : tupleValue(items), marks);
}
