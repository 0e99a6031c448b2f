import { fail, type Position } from '../values/diagnostics.ts';
import type { BinaryOperator, Expression, ObjectItem } from './ast.ts';
import type { Cursor } from './cursor.ts';
import type { Token } from './lexer.ts';
import { readLoopHeader, readTemplate } from './parse-template.ts';

const LOOSEST_FIRST: readonly (readonly BinaryOperator[])[] = [
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];

const OPERATORS = new Map<string, { operator: BinaryOperator; precedence: number }>(
  LOOSEST_FIRST.flatMap((level, precedence) => level.map((operator) => [operator, { operator, precedence }])),
);

export function readExpression(cursor: Cursor): Expression {
  cursor.descend();
  let expression = readOperations(cursor, 0);
  if (cursor.accept('?')) {
    const whenTrue = readExpression(cursor);
    cursor.expect(':', '":" and the result for a false condition');
    const whenFalse = readExpression(cursor);
    const range = cursor.rangeFrom(expression.range.start);
    expression = { kind: 'conditional', condition: expression, whenTrue, whenFalse, range };
  }
  cursor.ascend();
  return expression;
}

function readOperations(cursor: Cursor, loosest: number): Expression {
  let left = readSteps(cursor, readTerm(cursor));
  for (;;) {
    const token = cursor.peek();
    const found = token.kind === 'symbol' ? OPERATORS.get(token.text) : undefined;
    if (!found || found.precedence < loosest) return left;
    cursor.read();
    cursor.descend();
    const right = readOperations(cursor, found.precedence + 1);
    cursor.ascend();
    left = {
      kind: 'binary',
      operator: found.operator,
      left,
      right,
      range: cursor.rangeFrom(left.range.start),
    };
  }
}

/** Attributes, indexes and splats after a term. */
function readSteps(cursor: Cursor, term: Expression): Expression {
  let target = term;
  for (;;) {
    if (cursor.accept('.')) {
      target = cursor.at('*') ? readAttributeSplat(cursor, target) : readDottedStep(cursor, target);
    } else if (cursor.accept('[')) {
      target = cursor.at('*') ? readFullSplat(cursor, target) : readIndex(cursor, target);
    } else {
      return target;
    }
  }
}

function readDottedStep(cursor: Cursor, target: Expression): Expression {
  const { start } = target.range;
  if (cursor.peek().kind !== 'number') {
    const name = cursor.expectKind('name', 'an attribute name after "."').text;
    return { kind: 'attribute', target, name, range: cursor.rangeFrom(start) };
  }
  const token = cursor.read();
  if (token.text.includes('.')) {
    const brackets = token.text.replaceAll('.', '][');
    fail('Invalid index', `Indexes written with a dot can't be chained. Write [${brackets}] instead.`, {
      range: cursor.rangeOf(token),
    });
  }
  return { kind: 'index', target, key: numberOf(cursor, token), range: cursor.rangeFrom(start) };
}

function readIndex(cursor: Cursor, target: Expression): Expression {
  const key = readEnclosed(cursor, ']', '"]" after the index');
  return { kind: 'index', target, key, range: cursor.rangeFrom(target.range.start) };
}

/** `list.*.a.b` applies only the dotted steps to each item. */
function readAttributeSplat(cursor: Cursor, target: Expression): Expression {
  let each: Expression = { kind: 'splatItem', range: cursor.rangeOf(cursor.read()) };
  while (cursor.accept('.')) each = readDottedStep(cursor, each);
  return { kind: 'splat', target, each, range: cursor.rangeFrom(target.range.start) };
}

/** `list[*].a[0]` applies all the steps that follow to each item. */
function readFullSplat(cursor: Cursor, target: Expression): Expression {
  const start = cursor.startOf(cursor.read());
  cursor.expect(']', '"]" after "[*"');
  cursor.descend();
  const each = readSteps(cursor, { kind: 'splatItem', range: cursor.rangeFrom(start) });
  cursor.ascend();
  return { kind: 'splat', target, each, range: cursor.rangeFrom(target.range.start) };
}

function readEnclosed(cursor: Cursor, closer: string, expected: string): Expression {
  return cursor.within('ignored', () => {
    const inner = readExpression(cursor);
    cursor.expect(closer, expected);
    return inner;
  });
}

function readTerm(cursor: Cursor): Expression {
  const token = cursor.peek();
  if (token.kind === 'number') return numberOf(cursor, cursor.read());
  if (token.kind === 'name') return readNamed(cursor);
  if (token.kind === 'openQuote' || token.kind === 'openHeredoc') return readTemplate(cursor, readExpression);
  const start = cursor.startOf(token);
  if (cursor.accept('[')) return cursor.within('ignored', () => readTuple(cursor, start));
  if (cursor.accept('{')) return cursor.within('matter', () => readObject(cursor, start));
  if (cursor.accept('(')) {
    const inner = readEnclosed(cursor, ')', 'a closing ")"');
    return { kind: 'parentheses', inner, range: cursor.rangeFrom(start) };
  }
  const operator = cursor.accept('-') ? '-' : cursor.accept('!') ? '!' : cursor.unexpected('an expression');
  cursor.descend();
  const operand = readSteps(cursor, readTerm(cursor));
  cursor.ascend();
  return { kind: 'unary', operator, operand, range: cursor.rangeFrom(start) };
}

function numberOf(cursor: Cursor, token: Token): Expression {
  const range = cursor.rangeOf(token);
  if (!/^\d+(?:\.\d*)?(?:[eE][+-]?\d+)?$/.test(token.text)) {
    fail('Invalid number', `Expected a number such as 12, 1.5 or 2e3, but found "${token.text}".`, { range });
  }
  const [digits = '', exponent = '0'] = token.text.split(/e/i);
  if (Math.abs(Number(exponent)) >= 2 ** 31 && /[1-9]/.test(digits)) {
    fail('Invalid number', `The exponent of ${token.text} is out of range.`, { range });
  }
  return { kind: 'number', text: token.text, range };
}

function readNamed(cursor: Cursor): Expression {
  const token = cursor.read();
  const range = cursor.rangeOf(token);
  let name = token.text;
  if (cursor.at('(') || cursor.at('::')) {
    while (cursor.accept('::')) name += `::${cursor.expectKind('name', 'a function name after "::"').text}`;
    cursor.expect('(', '"(" after the function name');
    return cursor.within('ignored', () => readArguments(cursor, name, range.start));
  }
  if (name === 'null') return { kind: 'null', range };
  if (name === 'true' || name === 'false') return { kind: 'bool', value: name === 'true', range };
  return { kind: 'variable', name, range };
}

function readArguments(cursor: Cursor, name: string, start: Position): Expression {
  const args: Expression[] = [];
  let expandLast = false;
  while (!cursor.at(')')) {
    args.push(readExpression(cursor));
    expandLast = cursor.accept('...');
    if (expandLast || !cursor.accept(',')) break;
  }
  cursor.expect(')', expandLast ? '")" after "..."' : '"," or ")" after the argument');
  return { kind: 'call', name, args, expandLast, range: cursor.rangeFrom(start) };
}

function readTuple(cursor: Cursor, start: Position): Expression {
  if (cursor.acceptKeyword('for')) return readFor(cursor, start, ']');
  const items: Expression[] = [];
  while (!cursor.at(']')) {
    items.push(readExpression(cursor));
    if (!cursor.accept(',')) break;
  }
  cursor.expect(']', '"," or "]" after the item');
  return { kind: 'tuple', items, range: cursor.rangeFrom(start) };
}

function readObject(cursor: Cursor, start: Position): Expression {
  cursor.skipNewlines();
  if (cursor.acceptKeyword('for')) return cursor.within('ignored', () => readFor(cursor, start, '}'));
  const items: ObjectItem[] = [];
  while (!cursor.at('}')) {
    const key = keywordAsName(readExpression(cursor));
    if (!cursor.accept(':')) cursor.expect('=', '"=" after the key');
    items.push({ key, value: readExpression(cursor) });
    if (!cursor.accept(',') && cursor.peek().kind !== 'newline') break;
    cursor.skipNewlines();
  }
  cursor.expect('}', '",", a new line or "}" after the item');
  return { kind: 'object', items, range: cursor.rangeFrom(start) };
}

/** As keys, `null`, `true` and `false` are names like any other. */
function keywordAsName(key: Expression): Expression {
  if (key.kind !== 'null' && key.kind !== 'bool') return key;
  return { kind: 'variable', name: key.kind === 'null' ? 'null' : String(key.value), range: key.range };
}

function readFor(cursor: Cursor, start: Position, closer: ']' | '}'): Expression {
  const header = readLoopHeader(cursor, readExpression);
  cursor.expect(':', '":" after the collection');
  const key = closer === '}' ? readExpression(cursor) : undefined;
  if (key) cursor.expect('=>', '"=>" between the key and the value');
  const value = readExpression(cursor);
  const grouped = key !== undefined && cursor.accept('...');
  const condition = cursor.acceptKeyword('if') ? readExpression(cursor) : undefined;
  cursor.expect(closer, `"${closer}" to end the "for" expression`);
  const range = cursor.rangeFrom(start);
  return {
    kind: 'for',
    ...header,
    ...(key && { key }),
    value,
    ...(condition && { condition }),
    grouped,
    range,
  };
}
