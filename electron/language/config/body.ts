import type { Attribute, Block, Body, Expression, Label, ObjectItem } from '../../common/syntax/ast.ts';
import { asNativeExpression, COMMENT_PROPERTY } from '../../common/syntax/json-strings.ts';
import { isJson, jsonText } from '../../common/syntax/json.ts';
import { fail } from '../../common/values/diagnostics.ts';

export { asNativeExpression };

function propertiesOf(value: Expression, what: string): readonly ObjectItem[] {
  return (value.kind === 'tuple' ? value.items : [value]).flatMap((object) =>
    object.kind === 'object'
      ? object.items
      : fail('Incorrect JSON value type', `Expected an object, or an array of objects, for ${what}.`, {
          range: object.range,
        }),
  );
}

/** A JSON object as a body. All its properties are attributes until `splitBody` is told which are blocks. */
export function jsonBody(object: Expression, what: string): Body {
  const attributes = propertiesOf(object, what)
    .map(({ key, value }) => ({
      name: jsonText(key) ?? '',
      nameRange: key.range,
      expression: value,
      range: { ...key.range, end: value.range.end },
    }))
    .filter(({ name }) => name !== COMMENT_PROPERTY);
  return { attributes, blocks: [], range: object.range };
}

/** The blocks that one property of a JSON body stands for. Throws `DiagnosticError`. */
export function jsonBlocks({ name: type, nameRange, expression }: Attribute, labelCount: number): Block[] {
  const what = `the "${type}" block`;
  const unpack = (value: Expression, labels: readonly Label[]): Block[] => {
    if (labels.length < labelCount) {
      const properties = propertiesOf(value, what);
      if (properties.length === 0) {
        fail('Missing block label', `Expected a property whose name is a label of ${what}.`, {
          range: value.range,
        });
      }
      return properties.flatMap(({ key, value: inner }) =>
        unpack(inner, [...labels, { value: jsonText(key) ?? '', range: key.range }]),
      );
    }
    if (value.kind === 'null') return [];
    const headerRange = labels.at(-1)?.range ?? nameRange;
    return (value.kind === 'tuple' ? value.items : [value]).map((object) => ({
      type,
      labels,
      body: jsonBody(object, what),
      headerRange,
      range: { ...headerRange, end: object.range.end },
    }));
  };
  return unpack(expression, []);
}

/** Turns those properties of a JSON body into blocks that have a label count, and leaves the rest unchecked. */
export function extractBlocks(body: Body, labelCountOf: (name: string) => number | undefined): Body {
  if (!body.attributes.some(({ expression }) => isJson(expression))) return body;
  const attributes: Attribute[] = [];
  const blocks: (readonly Block[])[] = [body.blocks];
  for (const attribute of body.attributes) {
    const labelCount = isJson(attribute.expression) ? labelCountOf(attribute.name) : undefined;
    if (labelCount === undefined) attributes.push(attribute);
    else blocks.push(jsonBlocks(attribute, labelCount));
  }
  return { attributes, blocks: blocks.flat(), range: body.range };
}

/** In JSON, unlike the native syntax, an object value may not name a key twice. */
export function refuseRepeatedKeys(value: Expression): void {
  if (!isJson(value)) return;
  if (value.kind === 'tuple') value.items.forEach(refuseRepeatedKeys);
  if (value.kind !== 'object') return;
  const seen = new Set<string | undefined>();
  for (const { key, value: inner } of value.items) {
    const name = jsonText(key);
    if (seen.has(name)) fail('Duplicate object attribute', `"${name}" is already set.`, { range: key.range });
    seen.add(name);
    refuseRepeatedKeys(inner);
  }
}

/**
 * A native body as it is. Of a JSON body, the properties that have a label count become blocks, and the others
 * must be proper attributes. Throws `DiagnosticError`.
 */
export function splitBody(body: Body, labelCountOf: (name: string) => number | undefined): Body {
  const split = extractBlocks(body, labelCountOf);
  if (split === body) return body;
  const seen = new Set<string>();
  for (const { name, nameRange, expression } of split.attributes) {
    if (seen.has(name)) fail('Duplicate argument', `"${name}" is already set.`, { range: nameRange });
    seen.add(name);
    refuseRepeatedKeys(expression);
  }
  return split;
}
