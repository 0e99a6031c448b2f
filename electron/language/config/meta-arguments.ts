import { addressFromSteps } from '../../common/addresses/resource.ts';
import type { Block, Expression } from '../../common/syntax/ast.ts';
import { isJson } from '../../common/syntax/json.ts';
import { literalString, traversalOf } from '../../common/syntax/literal.ts';
import { parseExpression } from '../../common/syntax/parse.ts';
import { attributeStep, indexStep, type Path, type PathStep } from '../../common/values/path.ts';
import { referencesOf } from '../expressions/references.ts';
import type { Reference } from '../expressions/scope.ts';
import { asNativeExpression } from './body.ts';
import { Content } from './content.ts';
import type { Condition, Repetition } from './model.ts';
import type { Report } from './report.ts';

export const stepsOf = ({ root, steps }: Pick<Reference, 'root' | 'steps'>): Path => [
  attributeStep(root),
  ...steps,
];

/** A name with attributes and indexes after it. The keys may be computed, so in `steps` each index is 0. */
export function chainOf(
  expression: Expression,
): { root: string; steps: Path; keys: Expression[] } | undefined {
  const steps: PathStep[] = [];
  const keys: Expression[] = [];
  let start = expression;
  for (; start.kind === 'attribute' || start.kind === 'index'; start = start.target) {
    steps.unshift(start.kind === 'attribute' ? attributeStep(start.name) : indexStep(0));
    if (start.kind === 'index') keys.unshift(start.key);
  }
  return start.kind === 'variable' ? { root: start.name, steps, keys } : undefined;
}

/** The items of a list that has to be written out. */
export function listItems(expression: Expression | undefined, report: Report): readonly Expression[] {
  if (!expression) return [];
  if (expression.kind === 'tuple') return expression.items;
  report.error('Invalid expression', 'Expected a list that is written out in [brackets].', expression.range);
  return [];
}

export function readReference(expression: Expression, report: Report): Reference | undefined {
  const { range } = expression;
  const traversal = traversalOf(asNativeExpression(expression));
  if (traversal) return { ...traversal, range };
  const detail = 'Expected a plain reference: names and constant keys, with no quotes, calls or operators.';
  return report.error('Invalid expression', detail, range);
}

/** Also takes the quoted form of Terraform 0.11. */
export function readLegacyReference(expression: Expression, report: Report): Reference | undefined {
  const { range } = expression;
  const text = isJson(expression) ? undefined : literalString(expression);
  const unquoted = text === undefined ? undefined : parseExpression(text, range.file).expression;
  const traversal = unquoted && traversalOf(unquoted);
  if (!traversal) return readReference(expression, report);
  report.warn('Quoted references are deprecated', 'Remove the quotes around this reference.', range);
  return { ...traversal, range };
}

function namesWholeObject(reference: Reference): boolean {
  const { root, steps } = reference;
  if (root === 'var' || root === 'local') return steps.length <= 1;
  // A module's output counts as a whole object.
  if (root === 'module') return steps.length <= (steps[1]?.kind === 'attribute' ? 2 : 3);
  const { instance, rest } = addressFromSteps(stepsOf(reference));
  return !instance || rest.length === 0;
}

export function readDependsOn(content: Content, report: Report): Reference[] {
  return listItems(content.raw('depends_on'), report).flatMap((item) => {
    const reference = readLegacyReference(item, report);
    if (!reference) return [];
    if (namesWholeObject(reference)) return [reference];
    const detail = 'depends_on names whole objects, such as a resource, and not their attributes.';
    report.error('Invalid depends_on reference', detail, item.range);
    return [];
  });
}

export function readRepetition(
  content: Content,
  lifecycle: Content | undefined,
  report: Report,
): { repetition?: Repetition } {
  const [first, second] = (['count', 'for_each', 'enabled'] as const).flatMap((kind) => {
    const expression = (kind === 'enabled' ? lifecycle : content)?.expression(kind);
    return expression ? [{ kind, expression }] : [];
  });
  if (first && second) {
    const summary = `Invalid combination of "${first.kind}" and "${second.kind}"`;
    report.error(summary, 'Use only one of count, for_each and enabled.', second.expression.range);
  }
  return first ? { repetition: first } : {};
}

export function readConditions(blocks: readonly Block[], report: Report): Condition[] {
  const attributes = ['condition', 'error_message'];
  return blocks.flatMap((block) => {
    const content = new Content(block.body, { attributes }, report);
    content.require(attributes, block);
    const [condition, message] = attributes.map((name) => content.expression(name));
    if (!condition || !message) return [];
    if (referencesOf(condition).length > 0) return [{ condition, message, range: block.headerRange }];
    const detail = 'The condition must refer to something in the configuration, or it checks nothing.';
    report.error(`Invalid ${block.type} expression`, detail, condition.range);
    return [];
  });
}
