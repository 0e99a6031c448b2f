import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFile } from '../electron/common/syntax/parse.ts';
import { printValue } from '../electron/common/syntax/print.ts';
import { editSteps, FORMATTED, randomEdit } from '../electron/common/syntax/random-edits.testing.ts';
import { awkwardValue, joined, plainOf, sample } from '../electron/common/syntax/samples.testing.ts';
import { bodyOf, dataOf } from '../electron/common/syntax/shapes.testing.ts';
import { temporaryFolder } from './support/folders.ts';
import { tofu, tofuOutput } from './support/tofu.ts';

// prettier-ignore
const EXPRESSIONS = [
  'a.0', 'a.0.1', 'a.0 .1', 'a.0.b', 'a.1e2', 'a.*.0', 'a.*.0.1', 'a.*.b.*.c', 'a.*.b[0].*.c', 'a[*][*].b', 'a[*',
  'a[\n*]', '(a[\n*\n])', 'a[\n0\n]', 'a.\nb', '(a\n.b)', 'a.', 'a."b"', '1.', '.5', '1.e5', '1e', '1e+3', '1E-3',
  '1.2.3', '1..2', '1e2e3', '1e2.5', '0x10', '007', '1_000', '1.a', '1e999999999', '1e9999999999', '0e9999999999',
  '1e-9999999999', '+1', '- -1', '!!a', '-a.b', '1 +\n2', '(1 +\n2)', 'a ? b', 'a ? b : c ? d : e',
  'a ?\nb : c', 'a ? b :: c', 'a & b', 'a | b', 'a ^ b', 'a ** b', '~a', 'a; ', "'a'", '`a`', '“a”', 'a < -1',
  'a <<1', 'f()', 'f(,)', 'f(a,)', 'f(a...)', 'f(a...,)', 'f(a..., b)', 'f(1...)', 'f(...)', 'f\n()', 'true()',
  'a::b::c(1)', 'a :: b()', 'a::b', 'a::1()', '::a()', 'a.b()', '()', '[,]', '[1,]', '[1\n2]', '[1,,2]', '[for]',
  '[(for)]', '[1, for]', '{for = 1}', '{a = 1, for = 2}', '{\nfor k, v in a :\nk => v...\nif v\n}',
  '[for a in b : a...]', '[for a in b : a => a]', '{for a in b : a}', '[for a, a in b : a]',
  '[for a, b, c in d : a]', '[for in in in : in if if]', '[for a in b : a,]', '{a = 1 b = 2}', '{a = 1,\n}',
  '{a = 1\n,}', '{,}', '{a\n= 1}', '{a =\n1}', '{a : 1}', '{a}', '{a.b = 1}', '{(a) = 1, 2 = 3}', '({a = 1\nb = 2})',
  '{a = 1 # c\nb = 2}', '{a = 1 /*\n*/ b = 2}', '"a\nb"', '"a\rb"', '"a', '"\\a"', '"\\$"', '"\\u12"', '"\\ud800"',
  '"\\U00110000"', '"\\U0010ffff"', '"\\', '"${}"', '"${a b}"', '"${\na\n}"', '"${a:b}"', '"${a # c\n}"', '"${ ~a}"',
  '"${a~ }"', '"${{a = 1}}"', '"${{a = 1~}}"', '"${"${"a"}"}"', '"$${"', '"$$${"', '"%%{"', '"%{}"', '"%{a}"',
  '"%{if a}"', '"%{endif}"', '"%{else}"', '"%{if a}%{else}%{else}%{endif}"', '"%{if a}%{endfor}"',
  '"%{for a in b}%{else}%{endfor}"', '"%{for a, b in c}%{endfor}"', '"%{if a}%{endif a}"', '"a" "b"', '"a"[0].b',
  '<<E\nE', '<<E \nE', '<< E\nE', '<<"E"\nE', '<<-E\n  E  ', '<<E\n E', '<<E\nE x', '<<E\n${a}E', '<<é-1\né-1',
  '<<E\na\rb\nE', '<<E\r\na\r\nE\r', '<<E\n${<<E\nE\n}\nE', '[<<E\nE\n,1]', '{a = <<E\nE\n,}', 'f(<<E\nE)',
  '<<E\n\\q\nE', '<<E\n$\nE', '<<E\na$\nE', '<<E\n$E\nE', '<<E\n$${E', '<<E\n\u00a0E', '<<E\nE\r\r',
];

// prettier-ignore
const FILES = [
  '', 'a = 1', '\uFEFFa = 1\n', '\uFEFF\uFEFFa = 1\n', 'a = 1\n\uFEFF', 'a = 1\r\nb = 2\r\n', 'a = 1\rb = 2', 'a =\n1',
  'a = 1\na = 2\n', 'b {\na = 1\na = 2\n}', 'a = 1\na {}\n', 'a = 1, b = 2', 'a = <<E\nE', '"a" = 1', 'a.b = 1', 'a',
  'a\u00a0= 1', 'a\f= 1', 'größe = 1', '名前 = 1', '_a-b- = 1', '-a = 1', '1a = 1', '😀 = 1', 'e\u0301 = 1', 'a {}',
  'a { }', 'a {} b {}', 'a\n{}', 'a {', 'a {}}', '}', 'a { b = 1 }', 'a { b = 1\n}', 'a {\nb = 1 }', 'a { b {} }',
  'a {\nb {} }', 'a { b = 1, c = 2 }', 'a { b = [\n1\n] }', 'a { b = <<E\nE\n}', 'a { # c\n}', 'a { /*\n*/ b = 1 }',
  'a b "c" {}', 'a"b""c"{}', 'a 1 {}', 'a "${b}" {}', 'a "$${b}" {}', 'a "%{if b}%{endif}" {}', 'a "" {}',
  'a "b" = {}', 'a <<E\nE\n{}', '/* a', '/*/', '/**/', '/* /* */ */', '# a', '// a\rb', 'a /* b */ = /* c */ 1',
  'a = 1 /*\n*/ b = 2', 'a = "\0"', 'a = \0', 'a = 1 \\\n+ 2',
];

const nameOf = (index) => `case${index}.tf`;
const folderOf = (texts) =>
  temporaryFolder(Object.fromEntries(texts.map((text, index) => [nameOf(index), text])));

/** Valid inputs with one piece dropped or put in, which lands close to the edge of the grammar. */
function nearMisses(texts, count) {
  const piece = fc.constantFrom(
    '',
    '',
    '\n',
    ' ',
    ',',
    '.',
    '*',
    '"',
    '$',
    '~',
    '1',
    'a',
    '}',
    ']',
    ':',
    '#',
    '-',
  );
  return sample(fc.tuple(fc.constantFrom(...texts), fc.nat(), fc.nat(1), piece), count).map(
    ([text, position, dropped, added]) => {
      const characters = Array.from(text);
      return characters.toSpliced(position % (characters.length + 1), dropped, added).join('');
    },
  );
}

test('accepts and refuses the same files as tofu fmt', async () => {
  const written = [...EXPRESSIONS.map((source) => `x = ${source}\n`), ...FILES];
  const isValid = (text) => parseFile(text, 'main.tf').diagnostics.length === 0;
  const texts = [...new Set([...written, ...nearMisses(written.filter(isValid), 1000)])];
  const { stderr } = await tofu(folderOf(texts), ['fmt', '-write=false', '-no-color']);
  const refused = new Set(stderr.match(/case\d+\.tf/g));
  expect(refused.size).toBeGreaterThan(100);
  expect(texts.filter((text, index) => isValid(text) === refused.has(nameOf(index)))).toEqual([]);
});

/** What OpenTofu makes of each expression. */
async function evaluated(sources) {
  const items = sources.map((source) => `${source}\n,\n`).join('');
  const folder = temporaryFolder({ 'main.tf': `output "all" {\n  value = [\n${items}]\n}\n` });
  await tofuOutput(folder, ['apply', '-auto-approve', '-no-color']);
  return JSON.parse(await tofuOutput(folder, ['output', '-json', 'all']));
}

test('decodes strings and heredocs as OpenTofu does', async () => {
  const sequences = [
    '${"x"}',
    '${~"x"}',
    '${"x"~}',
    '%{~ if true ~} y %{~ else } n %{ endif ~}',
    '$${',
    '%%{',
  ];
  const common = [
    ...sequences,
    ' ',
    '  ',
    '\t',
    '\u00a0',
    '\u0085',
    '\uFEFF',
    '\u0301',
    'a',
    '$',
    '%',
    '~',
    '😀',
  ];
  const loop = '%{ for i in [1, 2] ~}\n  z\n  %{~ endfor }';
  const quoted = joined(
    [...common, '\\n', '\\r', '\\t', '\\"', '\\\\', '\\u0024', '\\U0001F600', '{', '}'],
    6,
  );
  const lines = joined([...common, loop, '\\n', '\n', '\n', '\n ', '\n  ', '\n    ', '\r\n', '\r\n  '], 10);
  const dense = joined(['$', '%', ' ', '\n', '\r\n', '\u00a0', '{', '~', '${~"x"~}'], 6);
  const candidates = [
    ...sample(dense, 1000).map((text) => `<<-E\n ${text}\${~"x"}\n E`),
    '<<E\n$ \n${~"x"}\nE',
    ...sample(quoted, 700).map((text) => `"${text}"`),
    ...sample(lines, 1000).flatMap((text) => [`<<E\n${text}\nE`, `<<-E\n   ${text}\n  E`]),
  ];
  const sources = candidates.filter((source) => parseFile(`x = ${source}\n`, '').diagnostics.length === 0);
  expect(sources.length).toBeGreaterThan(2000);
  const reference = await evaluated(sources);
  const differences = sources
    .map((source, index) => ({
      source,
      ours: dataOf(bodyOf(`x = ${source}\n`).attributes[0].expression).normalize(),
      theirs: reference[index],
    }))
    .filter(({ ours, theirs }) => ours !== theirs);
  expect(differences.slice(0, 12)).toEqual([]);
});

async function expectFormatted(texts) {
  const folder = folderOf(texts);
  await tofuOutput(folder, ['fmt', '-no-color']);
  for (const [index, text] of texts.entries()) {
    expect(text).toBe(fs.readFileSync(path.join(folder, nameOf(index)), 'utf8'));
  }
}

test('prints values that OpenTofu reads back and leaves as they are', async () => {
  const values = sample(awkwardValue, 300);
  expect(await evaluated(values.map((value) => printValue(value)))).toEqual(values.map(plainOf));
  await expectFormatted(values.map((value) => `locals {\n  x = ${printValue(value, '  ')}\n}\n`));
});

test('a formatted file stays formatted through random edits', async () => {
  const texts = [FORMATTED];
  for (const steps of sample(editSteps, 80)) {
    let text = FORMATTED;
    for (const step of steps) {
      text = randomEdit(text, step).edited;
      texts.push(text);
    }
  }
  await expectFormatted(texts);
});
