// A function's parameters as the arguments of a form, and back.
import { draftBody } from '../forms/draft-body.ts';
import { attributeNamed, freeName } from '../forms/outline.ts';
import { attributeSchema, blockSchema, nestedSchema } from '../schema/build.ts';
import type { BlockSchema, FunctionParameter, FunctionSchema, Nested } from '../schema/schema.ts';
import type { Expression } from '../syntax/ast.ts';
import { isIdentifier } from '../syntax/quote.ts';
import { endsWithLine, reindent } from '../syntax/snippet.ts';
import { attributeStep, indexStep, type Path } from '../values/path.ts';
import { dynamicType, listType, type Type } from '../values/type.ts';

interface Field {
  readonly name: string;
  readonly parameter: FunctionParameter;
  readonly isVariadic: boolean;
}

/** In the order of the call. A parameter's own name is only documentation, so it may be missing, odd or repeated. */
export function fieldsOf({ parameters, variadicParameter }: FunctionSchema): Field[] {
  const fields: Field[] = [];
  for (const [index, parameter] of [
    ...parameters,
    ...(variadicParameter ? [variadicParameter] : []),
  ].entries()) {
    const stem = isIdentifier(parameter.name) ? parameter.name : `argument_${index + 1}`;
    const name = freeName(stem, (candidate) => fields.some((field) => field.name === candidate));
    fields.push({ name, parameter, isVariadic: index === parameters.length });
  }
  return fields;
}

/** As a plain attribute, a list of objects would be written as blocks, which no call can take. */
function shapeOf(type: Type): Type | Nested {
  if ((type.kind !== 'list' && type.kind !== 'set') || type.element.kind !== 'object') return type;
  const { attributes, optional } = type.element;
  const members = Array.from(attributes, ([name, member]) => {
    const required = !optional?.has(name);
    return [name, attributeSchema(member, { required, optional: !required })] as const;
  });
  return nestedSchema(type.kind, { ...blockSchema({}), attributes: new Map(members) });
}

function schemaWith(signature: FunctionSchema, shape: (field: Field) => Type | Nested): BlockSchema {
  const attributes = fieldsOf(signature).map((field) => {
    const { description, descriptionKind, allowNull } = field.parameter;
    const optional = field.isVariadic || allowNull;
    return [
      field.name,
      attributeSchema(shape(field), { description, descriptionKind, required: !optional, optional }),
    ] as const;
  });
  return { ...blockSchema({}), attributes: new Map(attributes) };
}

/** A parameter that takes null may be left out, and the variadic one is a list. */
export const functionForm = (signature: FunctionSchema): BlockSchema =>
  schemaWith(signature, ({ parameter: { type }, isVariadic }) => shapeOf(isVariadic ? listType(type) : type));

/** For evaluating that form. The call converts each argument by itself, so variadic ones may differ in type. */
export const untypedForm = (signature: FunctionSchema): BlockSchema =>
  schemaWith(signature, () => dynamicType);

/** Where the form has the argument at that position of the call. */
export function pathOfArgument(signature: FunctionSchema, position: number): Path | undefined {
  const fields = fieldsOf(signature);
  const fixed = signature.parameters.length;
  const field = fields[Math.min(position, fixed)];
  return field && [attributeStep(field.name), ...(field.isVariadic ? [indexStep(position - fixed)] : [])];
}

/** The call that a form's text stands for, with its expressions as they were written. */
export function callSource(provider: string, name: string, signature: FunctionSchema, text: string): string {
  const { block } = draftBody(text);
  const sourceOf = ({ range }: Expression): string => text.slice(range.start.offset, range.end.offset);
  const given = fieldsOf(signature).flatMap(({ name: field, isVariadic }) => {
    const expression = attributeNamed(block, field)?.expression;
    if (!isVariadic) return expression ? sourceOf(expression) : 'null';
    if (!expression || expression.kind === 'null') return [];
    if (expression.kind === 'tuple') return expression.items.map(sourceOf);
    // Three dots after a number would read as part of it.
    return `${/\d$/.test(sourceOf(expression)) ? `(${sourceOf(expression)})` : sourceOf(expression)}...`;
  });
  const head = `provider::${provider}::${name}`;
  if (!given.some((source) => source.includes('\n'))) return `${head}(${given.join(', ')})`;
  const lines = given.map((source, index) => {
    if (index === given.length - 1) return source;
    return `${source}${endsWithLine(source) ? '\n' : ''},`;
  });
  return `${reindent(`${head}(\n${lines.join('\n')}`, '  ', '\n')}\n)`;
}
