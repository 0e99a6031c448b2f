import type { Block } from '../../common/syntax/ast.ts';
import { unknownValue, type Value } from '../../common/values/value.ts';
import { referencesOf } from '../expressions/references.ts';
import { refuseRepeatedKeys } from './body.ts';
import { Content, nameOf } from './content.ts';
import { readConditions, readDependsOn } from './meta-arguments.ts';
import type { Condition, Output, Variable } from './model.ts';
import type { Report } from './report.ts';
import { applyConstraint, fitDefault, parseTypeConstraint, type TypeConstraint } from './type-constraint.ts';

const COMMON_ARGUMENTS = ['description', 'sensitive', 'ephemeral', 'deprecated'];
const VARIABLE = {
  attributes: [...COMMON_ARGUMENTS, 'type', 'default', 'nullable'],
  blocks: { validation: [] },
};
const OUTPUT = { attributes: [...COMMON_ARGUMENTS, 'value', 'depends_on'], blocks: { precondition: [] } };

/** A module block would take these for its own. */
const RESERVED_NAMES = 'source version providers count for_each depends_on lifecycle locals provider _'.split(
  ' ',
);

type Common = Pick<
  Variable & Output,
  'name' | 'range' | 'description' | 'sensitive' | 'ephemeral' | 'deprecated'
>;

function readCommon(block: Block, content: Content, report: Report): Common {
  const deprecated = content.string('deprecated');
  if (deprecated?.trim() === '') {
    report.error('Invalid deprecated message', 'Say what to use instead.', content.raw('deprecated')?.range);
  }
  return {
    name: nameOf(block, block.type, report),
    range: block.headerRange,
    description: content.string('description') ?? '',
    sensitive: content.bool('sensitive') ?? false,
    ephemeral: content.bool('ephemeral') ?? false,
    ...(deprecated && { deprecated }),
  };
}

function readValidations(content: Content, name: string, report: Report): Condition[] {
  const validations = readConditions(content.all('validation'), report);
  for (const { condition } of validations) {
    const testsItself = referencesOf(condition).some(
      ({ root, steps: [step] }) => root === 'var' && step?.kind === 'attribute' && step.name === name,
    );
    if (testsItself) continue;
    report.error(
      'Invalid variable validation condition',
      `The condition must refer to var.${name}.`,
      condition.range,
    );
  }
  return validations;
}

/** `earlier` are the forms that the block had before each override, whose types convert its default in turn. */
export function readVariable(block: Block, earlier: readonly Block[], report: Report): Variable {
  const content = new Content(block.body, VARIABLE, report);
  const common = readCommon(block, content, report);
  if (RESERVED_NAMES.includes(common.name)) {
    const detail = `"${common.name}" has a meaning of its own in module blocks. Choose another name.`;
    report.error('Invalid variable name', detail, block.headerRange);
  }
  const constraintOf = (form: Content): TypeConstraint | undefined => {
    const type = form.raw('type');
    return type && report.attempt(() => parseTypeConstraint(type));
  };
  const constraint = constraintOf(content);
  const nullable = content.bool('nullable') ?? true;
  const written = content.raw('default');
  if (written) report.attempt(() => refuseRepeatedKeys(written));
  const constraints = earlier
    .map(({ body }) => new Content(body, VARIABLE, report))
    .filter((form) => form.raw('default') === written)
    .map(constraintOf);
  const fit = (value: Value): Value =>
    [...constraints, constraint].reduce(
      (fitted, next) => (next ? applyConstraint(fitted, next) : fitted),
      value,
    );
  // A faulty default still counts as one, so that the variable is not reported as missing too.
  const fallback = written && (report.attempt(() => fitDefault(written, fit)) ?? unknownValue());
  if (!nullable && fallback?.kind === 'null') {
    report.error(
      'Invalid default value',
      'The default cannot be null when nullable is false.',
      written?.range,
    );
  }
  return {
    ...common,
    ...(constraint && { constraint }),
    ...(fallback && { default: fallback }),
    nullable,
    validations: readValidations(content, common.name, report),
  };
}

export function readOutput(block: Block, report: Report): Output {
  const content = new Content(block.body, OUTPUT, report);
  content.require(['value'], block);
  return {
    ...readCommon(block, content, report),
    expression: content.expression('value') ?? { kind: 'null', range: block.headerRange },
    dependsOn: readDependsOn(content, report),
    preconditions: readConditions(content.all('precondition'), report),
  };
}
