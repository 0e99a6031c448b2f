import { describe, expect, test } from 'vitest';
import { readRows, readRowsText } from './read.ts';

const brief = ({ rows }) =>
  rows.map(({ type, name, address, object }) => [type, address ?? name, object.id ?? object.json]);
const problems = (text) => readRowsText(text).unread.map(({ line, problem }) => `${line}: ${problem}`);

const CLEAN = 'type,name,id\naws_vpc,main,007\nrandom_integer,,"9007199254740993,1,5"\n';
const ROWS = [
  ['aws_vpc', 'main', '007'],
  ['random_integer', undefined, '9007199254740993,1,5'],
];

describe('the same rows', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      semicolons: 'sep=;\r\nType;Name;ID\r\naws_vpc;main;007\r\nrandom_integer;;9007199254740993,1,5',
      tabs: 'type\tname\tid\naws_vpc\t"main"\t007 \nrandom_integer\t\t9007199254740993,1,5\n',
      'old line ends': CLEAN.replaceAll('\n', '\r'),
      'a title, notes and empty rows':
        '"Q4, part 1,,\n,,\nImport ID,Notes,Resource Type,NAME,\n007,"a\nb",aws_vpc,main,\n,,,,\n\n"9007199254740993,1,5",,random_integer\n',
      'a title in brackets': `[draft] objects\n${CLEAN}`,
      'a repeated header and a comment': CLEAN.replace('\nrandom', '\ntype,name,id\n# later\nrandom'),
      'text formulas': 'type,name,id\naws_vpc,main,="007"\nrandom_integer,,"=""9007199254740993,1,5"""',
      'spaces around cells':
        'type , name , id\n aws_vpc , main , 007\nrandom_integer, , "9007199254740993,1,5" ',
      'no header': CLEAN.slice(CLEAN.indexOf('\n')),
      addresses: 'aws_vpc.main\t007\nrandom_integer\t9007199254740993,1,5',
      commands: 'tofu import \'aws_vpc.main\' "007"\nrandom_integer 9007199254740993,1,5',
      json: '[{"Type":"aws_vpc","name":"main","id":"007"},{"type":"random_integer","name":null,"id":"9007199254740993,1,5"}]',
      'json in an object':
        '{"imports":[{"to":"aws_vpc.main","id":"007"},{"type":"random_integer","id":"9007199254740993,1,5"}]}',
      'json in a fence, with a comment':
        '```json\n// Q4\n[{"to":"aws_vpc.main","id":"007"},\n{"type":"random_integer","id":"9007199254740993,1,5"}]\n```',
      'json lines':
        '{"to":"aws_vpc.main","id":"007"}\r\n\n{"type":"random_integer","id":"9007199254740993,1,5"}\n',
    }),
  )('from %s', (_, text) => {
    const read = readRowsText(text);
    expect([brief(read), read.unread]).toEqual([ROWS, []]);
  });

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${CLEAN}`)],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['a title in another encoding', Buffer.from(`Übersicht\n${CLEAN}`, 'latin1')],
  ])('from %s', (_, bytes) => expect(brief(readRows(bytes))).toEqual(ROWS));
});

test('ids stay text', () => {
  expect(brief(readRowsText('[{"type":"a_b","id":12345678901234567890.10}]'))[0][2]).toBe(
    '12345678901234567890.10',
  );
  expect(brief(readRowsText('type,id\na_b," x ""y"" "'))[0][2]).toBe(' x "y" ');
});

test('identities, instances and providers', () => {
  const { rows } = readRowsText(
    'address,provider,identity,identity.bucket\nmodule.m.a_b.c["k"],a.west,"{""n"": 1}"\na_b.d,,,logs',
  );
  expect(rows).toEqual([
    {
      type: 'a_b',
      address: 'module.m.a_b.c["k"]',
      provider: 'a.west',
      object: { kind: 'identity', json: '{"n":1}' },
      line: 2,
    },
    { type: 'a_b', name: 'd', object: { kind: 'identity', json: '{"bucket":"logs"}' }, line: 3 },
  ]);
});

test('an unclear row is named with its cause, and the others are read', () => {
  const text = 'Title\ntype,name,id,\na_b,x,5,1,9\na_b,y\n,z,1\na b,,1\na_b,w,1.23457E+11\na_b,v,ok';
  expect(problems(text)).toEqual([
    '3: It has 5 cells, not 3. Put quotes around an id that contains ",".',
    '4: It has no id or identity.',
    '5: It has no type.',
    '6: "a b" is neither a resource type nor a resource\'s address.',
    expect.stringMatching(/^7: .*a spreadsheet has rounded/),
  ]);
  expect(brief(readRowsText(text))).toEqual([['a_b', 'v', 'ok']]);
  expect(problems('type,id,identity\na_b,1,{}\na_b,,[]')).toEqual([
    '2: It has both an id and an identity. Keep one.',
    '3: Its identity must be a JSON object.',
  ]);
  expect(problems('a_b,name,')).toEqual(['1: It has no id or identity.']);
  expect(readRows(Buffer.from('type,id\na_b,café', 'latin1')).unread[0].problem).toMatch(
    /id is not text in UTF-8/,
  );
});

test.each([
  ['x\ntype,id,Resource ID\n', /row 2, has two columns for the id: They are "id" and "Resource ID"/],
  ['type,id\na_b,1\na_b,"2\na_b,3', /Row 3 has a quote that is never closed/],
  ['[{"type": "a_b",\n "id": }]', /not valid JSON.*line 2/],
  ['{"a": [], "b": []}', /not one list of rows/],
  ['PK\x03\x04', /Save the sheet as/],
  ['t\0y\0', /not text/],
])('an unclear file is refused: %j', (text, message) => {
  expect(() => readRows(Buffer.from(text))).toThrow(message);
});

test('import blocks are named for what they are', () => {
  expect(() => readRowsText('# ours\nimport {\n  to = aws_vpc.main\n  id = "vpc-1"\n}\n')).toThrow(
    'import blocks, not rows',
  );
});
