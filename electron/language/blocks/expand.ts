import type { Nested } from '../../common/schema/schema.ts';
import type { Block, Body } from '../../common/syntax/ast.ts';
import { convert } from '../../common/values/convert.ts';
import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import { containsMark, withMarks } from '../../common/values/marks.ts';
import { describeType, isPrimitiveType, stringType } from '../../common/values/type.ts';
import {
  isSequence,
  type Marks,
  objectValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { evaluate } from '../expressions/evaluate.ts';
import { iterate } from '../expressions/iterate.ts';
import type { Scope } from '../expressions/scope.ts';
import { type DynamicBlock, labelCount, readDynamicBlock } from './body-items.ts';

/** One nested block, as written or as a `dynamic` block generates it. */
export interface BlockInstance {
  readonly label: string;
  readonly body: Body;
  readonly scope: Scope;
  readonly range: SourceRange;
  /** Those of the collection that it was generated from. */
  readonly marks: Marks;
  /** It stands for a number of blocks that is not known yet, and serves only to check their content. */
  readonly placeholder: boolean;
}

type Surrounding = Pick<BlockInstance, 'scope' | 'marks'> & { readonly placeholder?: boolean };

function withIterator(scope: Scope, name: string, key: Value, value: Value): Scope {
  const iterator = objectValue([
    ['key', key],
    ['value', value],
  ]);
  return {
    ...scope,
    resolve: (reference) =>
      reference.root === name ? { value: iterator, consumed: 0 } : scope.resolve(reference),
  };
}

function dynamicLabel({ labels }: DynamicBlock, scope: Scope, range: SourceRange): string {
  const value = labels && evaluate(labels, scope);
  const [label, ...surplus] = value && isSequence(value) && !containsMark(value) ? value.items : [];
  const text = label && isPrimitiveType(typeOf(label)) ? convert(label, stringType) : undefined;
  if (text?.kind === 'string' && surplus.length === 0) return text.value;
  const detail = 'These blocks need "labels": a list of one string that is known and not sensitive.';
  return fail('Invalid dynamic block labels', detail, { range: labels?.range ?? range });
}

function expandDynamic(block: Block, nested: Nested, outer: Surrounding): BlockInstance[] {
  const { scope, marks: inherited } = outer;
  const dynamic = readDynamicBlock(block);
  const collection = outer.placeholder ? unknownValue() : evaluate(dynamic.forEach, scope);
  const type = typeOf(collection);
  if (collection.kind === 'null' || isPrimitiveType(type)) {
    const found = collection.kind === 'null' ? 'null' : `a ${describeType(type)}`;
    fail('Invalid dynamic for_each value', `A collection is required, but this is ${found}.`, {
      range: dynamic.forEach.range,
    });
  }
  if (dynamic.labels && labelCount(nested) === 0) {
    fail('Unsupported argument', 'These blocks take no labels.', { range: dynamic.labels.range });
  }
  const placeholder = collection.kind === 'unknown';
  const elements = placeholder ? [[unknownValue(), unknownValue()] as const] : iterate(collection);
  const { headerRange: range } = block;
  return elements.map(([key, value]) => {
    const inner = withIterator(
      scope,
      dynamic.iterator,
      withMarks(key, collection.marks),
      withMarks(value, collection.marks),
    );
    const label = labelCount(nested) > 0 && !placeholder ? dynamicLabel(dynamic, inner, range) : '';
    return {
      label,
      body: dynamic.content,
      scope: inner,
      range,
      marks: inherited | (collection.marks ?? 0),
      placeholder,
    };
  });
}

export function expandBlock(block: Block, nested: Nested, outer: Surrounding): BlockInstance[] {
  if (block.type === 'dynamic') return expandDynamic(block, nested, outer);
  const { scope, marks, placeholder = false } = outer;
  const { headerRange: range } = block;
  if (block.labels.length !== labelCount(nested)) {
    const wanted = labelCount(nested) === 0 ? 'no labels' : 'one label, its key';
    fail('Wrong number of labels', `A "${block.type}" block takes ${wanted}.`, { range });
  }
  return [{ label: block.labels[0]?.value ?? '', body: block.body, scope, range, marks, placeholder }];
}
