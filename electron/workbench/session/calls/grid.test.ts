import { expect, test } from 'vitest';
import type { Field } from '../../../common/calls/message.ts';
import { parseJson } from '../../../common/json/parse.ts';
import { impliedValueFromJson } from '../../../common/json/value-json.ts';
import { markPaths } from '../../../common/values/marks.ts';
import { attributeStep } from '../../../common/values/path.ts';
import { setValue } from '../../../common/values/set.ts';
import { objectValue, typeOf } from '../../../common/values/value.ts';
import { makeGrid, type Reveals } from './grid.ts';
import { fieldNode, type Node, valueNode } from './nodes.ts';

const value = (json: unknown) => impliedValueFromJson(parseJson(JSON.stringify(json)));

function lay(...roots: Node[]) {
  const reveals: Reveals = new Map();
  const grid = makeGrid(
    'test',
    roots.map((root) => ['', root]),
    reveals,
  );
  const lines = grid.rows.map(({ path, state, cells }) =>
    [path, state, ...cells.map(({ text, differs }) => (differs ? `~${text}` : text))].join(' '),
  );
  return { lines, grid, revealed: [...reveals.values()].map((reveal) => reveal()) };
}

test('empty differs from null, and what is absent does not', () => {
  const { lines } = lay(valueNode(value({ a: null, b: null, c: 1 })), valueNode(value({ a: [], c: 1 })));
  expect(lines).toEqual(['a differs null ~[]', 'b empty null ', 'c same 1 1']);
});

test("a set's elements stand beside those that they resemble", () => {
  const rules = (...items: object[]) =>
    valueNode(objectValue([['rule', setValue(typeOf(value(items[0])), items.map(value))]]));
  const { lines } = lay(
    rules({ from: 1, name: 'a' }, { from: 2, name: 'b' }),
    rules({ from: 3, name: 'a' }, { from: 2, name: 'b' }),
  );
  expect(lines.filter((line) => line.includes('].'))).toEqual([
    'rule[0].from differs 1 ~3',
    'rule[0].name same "a" "a"',
    'rule[1].from same 2 2',
    'rule[1].name same "b" "b"',
  ]);
});

test('a secret in one column hides the row, which still says that it differs', () => {
  const marked = markPaths(value({ key: { inner: 'old' } }), [[attributeStep('key')]]);
  const { lines, grid, revealed } = lay(valueNode(marked), valueNode(value({ key: { inner: 'new' } })));
  expect(lines).toEqual(['key differs (sensitive) ~(sensitive)']);
  expect(JSON.stringify(grid)).not.toMatch(/old|new|inner/);
  expect(revealed).toEqual(['{\n  inner = "old"\n}', '{\n  inner = "new"\n}']);
});

test('stored attributes are a tree, with a secret for each masked value', () => {
  const stored = (json: string): Field => ({ kind: 'stored', json, flatmap: new Map() });
  const { lines, revealed } = lay(
    fieldNode(
      stored('{"n":9007199254740993,"p":"(sensitive)"}'),
      stored('{"n":9007199254740993,"p":"hunter2"}'),
    ),
  );
  expect(lines).toEqual(['n same 9007199254740993', 'p same (sensitive)']);
  expect(revealed).toEqual(['"hunter2"']);
});

test.each([
  [Buffer.from('{"a":1}'), '{\n  "a": 1\n}', '7 bytes, JSON'],
  [Buffer.from('planned'), 'planned', '7 bytes, text'],
  [Buffer.of(0, 255, 65), '00 ff 41', '3 bytes, hex'],
])('private bytes are shown as what they are', (bytes, text, note) => {
  expect(fieldNode({ kind: 'bytes', bytes }, undefined).cell).toEqual({ kind: 'bytes', text, note });
});
