import { describe, expect, test } from 'vitest';
import { attributeSchema, blockSchema, nestedSchema } from '../schema/build.ts';
import { attributeStep, formatPath } from '../values/path.ts';
import { stringType } from '../values/type.ts';
import { blockRow } from './block-slots.ts';
import { findInBlocks, reach } from './deep-search.ts';
import { asJsonencode, indentedJson, jsonFault } from './json-text.ts';
import { type ParsedFile, parsedFile } from './outline.ts';
import { referencePlace, sourceWithReference } from './reference-place.ts';
import { rewritten } from './rewrite.ts';
import { secretName, spellsOutValue, withSecretVariable } from './secret-variables.ts';
import { attributeSlot, entrySlots, itemSlots, setAgain, slotAt } from './slots.ts';
import { type BoxKind, typedEdits } from './typing.ts';

const main = (text: string) => parsedFile('main.tf', text);
const slotIn = (file: ParsedFile) => attributeSlot(file.text, file.body.blocks[0]!, [], 'a');
const holding = (source: string) => `b {\n  a = ${source.replaceAll('\n', '\n  ')}\n}\n`;

describe('comments travel', () => {
  test.each([
    ['["x", "y"] # all', 'swapWithNext', '["y", "x"] # all'],
    ['[/* 1 */ 1, 2 /* 2 */, 3]', 'swapWithNext', '[2 /* 2 */, /* 1 */ 1, 3]'],
    ['[ # all\n  # one\n  1, # 1\n  22 # 2\n]', 'swapWithNext', '[ # all\n  22, # 2\n  # one\n  1 # 1\n]'],
    ['[\n  # part\n\n  1,\n  2,\n]', 'swapWithNext', '[\n  # part\n\n  2,\n  1,\n]'],
    ['[\n  1, 2, # 2\n  3,\n]', 'swapWithNext', '[\n  2, # 2\n  1,\n  3,\n]'],
    ['{\n  x   = 1 # 1\n  for = 2\n}', 'swapWithNext', '{\n  "for" = 2\n  x     = 1 # 1\n}'],
    ['[1]', 'duplicate', '[1, 1]'],
    ['{ k = 1 }', 'duplicate', '{ k = 1, k_2 = 1 }'],
    ['[\n  # one\n  1 # 1\n]', 'duplicate', '[\n  # one\n  1, # 1\n  # one\n  1 # 1\n]'],
  ] as const)('in %j through %s', (before, change, after) => {
    for (const lineBreak of ['\n', '\r\n']) {
      const file = main(holding(before).replaceAll('\n', lineBreak));
      const [first] = [...itemSlots(slotIn(file)), ...entrySlots(slotIn(file))];
      expect(rewritten(file, first![change]!()).text).toBe(holding(after).replaceAll('\n', lineBreak));
    }
  });

  test('with blocks, past whatever stands between them', () => {
    const [one, two] = ['  # one\n  r "x" {\n    a=1\n  } # 1\n', '  r "y" {}\n'];
    const file = main(`b {\n${one}  other=1\n${two}}\n`);
    const body = { text: file.text, block: file.body.blocks[0]!, schema: blockSchema({}), path: [] };
    const first = (most: number) =>
      blockRow(body, 'r', nestedSchema('map', body.schema, 0, most)).written[0]!;
    expect(rewritten(file, first(0).swapWithNext!()).text).toBe(`b {\n${two}  other=1\n${one}}\n`);
    expect(rewritten(file, first(3).duplicate!()).text).toContain(`${one}\n${one.replace('"x"', '"x_2"')}`);
    expect(first(2).duplicate).toBeUndefined();
  });
});

describe('text', () => {
  test.each([
    ['""', 'a\nb\nc\n', '<<-EOT\n  a\n  b\n  c\nEOT'],
    ['<<-JSON\n  old\nJSON', '${new}\n', '<<-JSON\n  $${new}\nJSON'],
    ['<<-EOT\n  old\nEOT', 'no end', '"no end"'],
  ])('over %j, %j is written %j', (before, typed, after) => {
    const file = main(holding(before));
    expect(rewritten(file, typedEdits(slotIn(file), 'string', typed)).text).toBe(holding(after));
  });

  test.each([
    'b {\n  # why\n  a     = 1 # one\n  other = 2\n}\n',
    'b {\r\n  z = 0\r\n\r\n  a = 1\r\n\r\n  other = 2\r\n}\r\n',
    'b { a = 1 }\n',
  ])('emptied and typed again, a value returns to its place in %j', (text) => {
    const filled = slotIn(main(text));
    const emptied = rewritten(main(text), typedEdits(filled, 'number', ''));
    expect(rewritten(emptied, setAgain(slotIn(emptied), filled, '5')).text).toBe(text.replace('1', '5'));

    const changed = main(`# since\n${emptied.text}`);
    expect(setAgain(slotIn(changed), filled, '5')).toEqual(slotIn(changed).set('5'));
  });

  test('JSON keeps its digits and its order, and what looks like a template stays text', () => {
    const json = '{"z":9007199254740993,"a b":["${aws:username}",null]}';
    expect(asJsonencode(json)).toBe(
      'jsonencode({\n  z = 9007199254740993\n  "a b" = ["$${aws:username}", null]\n})',
    );
    expect(indentedJson(json)).toContain('{\n  "z": 9007199254740993,\n');
    expect([jsonFault(json), jsonFault('{"a":')]).toEqual([undefined, expect.any(String)]);
  });
});

describe('references', () => {
  const placeIn = (kind: BoxKind, marked: string) => {
    const caret = marked.indexOf('|');
    return referencePlace(marked.replace('|', ''), kind, { start: caret, end: caret });
  };

  test.each([
    ['expression', '|', 'value '],
    ['expression', 'a.b["k"].c|d', 'value a.b["k"].c'],
    ['expression', 'upper(var.|)', 'operand var.'],
    ['expression', '"x-${lo|}"', 'text lo'],
    ['expression', '"var.|"', undefined],
    ['expression', 'true|', undefined],
    ['expression', '12|', undefined],
    ['string', 'plain|', undefined],
    ['string', 'var.n|', 'value var.n'],
    ['string', 'web-${|', 'text '],
    ['number', 'va|', 'value va'],
  ] as const)('in a box for a %s, %s is at %s', (kind, marked, expected) => {
    const place = placeIn(kind, marked);
    expect(place && `${place.role} ${place.prefix}`).toBe(expected);
  });

  test.each([
    ['"a" ${v|} ${b}', '"\\"a\\" ${var.x} $${b}"'],
    ['$${|', '"${"$"}${var.x}"'],
  ])('the text around one in %s stays text', (marked, source) => {
    expect(sourceWithReference(marked.replace('|', ''), placeIn('string', marked)!, 'var.x')).toBe(source);
  });
});

describe('secrets', () => {
  test.each([
    ['"x"', true],
    ['{ a = [1] }', true],
    ['""', false],
    ['[var.a, "b"]', false],
    ['file("key")', false],
  ])('%s spells one out: %s', (source, expected) => expect(spellsOutValue(source)).toBe(expected));

  test('one in a generated block gets a variable, which is ephemeral for a write-only argument', () => {
    const file = main('resource "x_db" "a-1" {\n  dynamic "user" {\n    content {\n    }\n  }\n}\n');
    const block = file.body.blocks[0]!;
    const path = [...['user', 'dynamic'].map(attributeStep), { kind: 'index', index: 0 } as const];
    const slot = slotAt(file.text, block, [...path, attributeStep('content'), attributeStep('key')])!;
    const name = secretName(block, slot.path);
    const { text } = withSecretVariable(file, slot, name, { source: '"hunter2"', writeOnly: true });
    expect(text).toContain('    content {\n      key = var.db_a_1_user_key\n    }');
    expect(text).toContain(
      `variable "${name}" {\n  type      = string\n  sensitive = true\n  ephemeral = true\n}\n`,
    );
  });
});

test('a search reaches into blocks, and adds only those that are missing', () => {
  const leaf = blockSchema({ image: attributeSchema(stringType, { optional: true }) });
  const middle = blockSchema({}, { container: nestedSchema('list', leaf) });
  const schema = blockSchema(
    {},
    { spec: nestedSchema('list', blockSchema({}, { pod: nestedSchema('single', middle) })) },
  );
  const file = main('b {\n  spec {}\n}\n');
  const [names] = findInBlocks(schema, (name) => name === 'image', 5);
  const { path, edits } = reach({ text: file.text, block: file.body.blocks[0]!, schema, path: [] }, names!);
  expect(formatPath(path)).toBe('spec[0].pod.container[0].image');
  expect(rewritten(file, edits).text).toBe('b {\n  spec {\n    pod {\n      container {}\n    }\n  }\n}\n');
});
