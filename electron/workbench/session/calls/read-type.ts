import type { Expression } from '../../../common/syntax/ast.ts';
import { literalKey } from '../../../common/syntax/literal.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import { objectType, tupleType, type Type } from '../../../common/values/type.ts';
import { parseTypeConstraint } from '../../../language/config/type-constraint.ts';

const COLLECTIONS = ['list', 'set', 'map'] as const;

function attributeName(key: Expression): string {
  if (key.kind === 'null') return 'null';
  const name = key.kind === 'bool' ? String(key.value) : literalKey(key);
  return (
    name ?? fail('Invalid type specification', 'Expected the name of an attribute.', { range: key.range })
  );
}

/** As a variable's type, but that an attribute's name may be quoted: in a dynamic value it can be any text. */
export function readType(expression: Expression): Type {
  const [inner, extra] = expression.kind === 'call' ? expression.args : [];
  if (expression.kind === 'call' && inner && !extra) {
    const kind = COLLECTIONS.find((name) => name === expression.name);
    if (kind) return { kind, element: readType(inner) };
    if (expression.name === 'tuple' && inner.kind === 'tuple') return tupleType(inner.items.map(readType));
    if (expression.name === 'object' && inner.kind === 'object')
      return objectType(inner.items.map(({ key, value }) => [attributeName(key), readType(value)]));
  }
  return parseTypeConstraint(expression).type;
}
