import type { TemplatePart } from '../../common/syntax/ast.ts';
import { withMarks } from '../../common/values/marks.ts';
import { stringType } from '../../common/values/type.ts';
import { isSequence, type Marks, stringValue, unknownValue, type Value } from '../../common/values/value.ts';
import { choose } from './conditional.ts';
import { deepMarks } from './deep-marks.ts';
import { attempt, demand, type Frame, valueOf } from './frame.ts';
import { stablePrefix } from './graphemes.ts';
import { evaluateLoop } from './loops.ts';

const MAX_PREFIX_LENGTH = 128;

function evaluatePart(part: Exclude<TemplatePart, { kind: 'text' }>, frame: Frame): Value {
  if (part.kind === 'interpolation') return valueOf(part.expression, frame);
  if (part.kind === 'if') {
    const whenTrue = attempt(frame, () => render(part.whenTrue, frame));
    const whenFalse = attempt(frame, () => render(part.whenFalse, frame));
    return choose(part, whenTrue, whenFalse, frame);
  }
  const rounds = evaluateLoop(part, (inner) => render(part.parts, inner), frame);
  if (!isSequence(rounds)) return unknownValue(stringType);
  const texts = rounds.items;
  const joined = texts.every((text) => text.kind === 'string')
    ? stringValue(texts.map((text) => text.value).join(''))
    : unknownValue(stringType);
  return withMarks(joined, joined.kind === 'unknown' ? rounds.marks : deepMarks(rounds));
}

function render(parts: readonly TemplatePart[], frame: Frame): Value {
  const before = frame.problems.length;
  let text = '';
  let known = true;
  let marks: Marks = 0;
  for (const part of parts) {
    if (part.kind === 'text') {
      if (known) text += part.text;
      continue;
    }
    const value = evaluatePart(part, frame);
    marks |= value.marks ?? 0;
    if (value.kind === 'unknown') known = false;
    else {
      const { range } = part.kind === 'interpolation' ? part.expression : part;
      const piece = demand(frame, value, stringType, 'template interpolation value', range);
      if (known && piece?.kind === 'string') text += piece.value;
    }
  }
  if (known) return withMarks(stringValue(text), marks);
  const prefix = frame.problems.length > before ? '' : stablePrefix(text.slice(0, MAX_PREFIX_LENGTH));
  return withMarks(unknownValue(stringType, { notNull: true, ...(prefix && { prefix }) }), marks);
}

/** An interpolation with nothing around it gives its value as it is, not as text. */
export function evaluateTemplate(parts: readonly TemplatePart[], frame: Frame): Value {
  const [only] = parts;
  return parts.length === 1 && only?.kind === 'interpolation'
    ? valueOf(only.expression, frame)
    : render(parts, frame);
}
