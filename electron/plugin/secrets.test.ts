import { expect, test } from 'vitest';
import { withMarks } from '../common/values/marks.ts';
import { numberValue, objectValue, SENSITIVE, stringValue } from '../common/values/value.ts';
import { isCredentialName } from './masking/secret-parts.ts';
import { Secrets, secretsIn } from './secrets.ts';

function knowing(...given) {
  const secrets = new Secrets();
  secrets.note(stringValue('got: '));
  for (const each of given)
    secrets.note(withMarks(typeof each === 'string' ? stringValue(each) : numberValue(each), SENSITIVE));
  return secrets;
}

test.each([
  [['hunter2'], 'got: hunter2.', 'got: (sensitive).'],
  [['long enough'], 'Xlong enoughX', 'X(sensitive)X'],
  [['test'], 'a.test, test.b, latest and "test"', 'a.test, test.b, latest and "(sensitive)"'],
  [['two\n"lines"'], String.raw`"two\n\"lines\""`, '"(sensitive)"'],
  [['12345678abc', 'abcdefghi'], '<12345678abcdefghi>', '<(sensitive)>'],
  [[90210, 1], 'at least 1, got 90210', 'at least 1, got (sensitive)'],
  [['Bearer abcdefghij'], 'token abcdefghij', 'token (sensitive)'],
  [['true'], 'force = true', 'force = true'],
  [['sensitive'], 'a (sensitive) and sensitive', 'a (sensitive) and (sensitive)'],
  [
    [],
    'postgres://me:p%40ss@db/x and https://a.test:80/@b',
    'postgres://me:(sensitive)@db/x and https://a.test:80/@b',
  ],
])('%j are masked in %j', (given, text, masked) => {
  const { mask } = knowing(...given);
  expect([mask(text), mask(masked)]).toEqual([masked, masked]);
});

test('a secret is masked however it is encoded', () => {
  const secret = 'pa"ss <w&rd>/1?~ é';
  const { mask } = knowing(secret);
  const base64 = Buffer.from(secret).toString('base64').replace(/=+$/, '');
  const quoted = JSON.stringify(secret).slice(1, -1);
  const forms = [
    quoted,
    JSON.stringify(quoted).slice(1, -1),
    encodeURIComponent(secret),
    base64,
    Buffer.from(secret).toString('hex'),
    'pa&#34;ss &lt;w&amp;rd&gt;/1?~ é',
  ];
  expect(new Set(forms.map(mask))).toEqual(new Set(['(sensitive)']));
  for (const user of ['a', 'ab', 'abc'])
    expect(mask(Buffer.from(`${user}:${secret}!`).toString('base64'))).toMatch(/^.{0,8}\(sensitive\).{0,4}$/);
});

test('thousands of secrets with one start, long ones among them, are all found', () => {
  const all = Array.from({ length: 2000 }, (_, index) => `secret-${'x'.repeat(index % 200)}-${index}.`);
  expect(knowing(...all).mask(`${all.join(' ')} secret-x`)).toBe(`${'(sensitive) '.repeat(2000)}secret-x`);
});

test('a short secret is known only in its place', () => {
  const secrets = new Secrets();
  secrets.note(objectValue([['pin', withMarks(stringValue('42'), SENSITIVE)]]));
  const at = (name) => secrets.covers('42', { first: name, last: name });
  expect([at('pin'), at('size'), secrets.mask('42')]).toEqual([true, false, '42']);
});

test('once a secret could not be learnt, no text is shown', () => {
  const secrets = new Secrets();
  secrets.later(() => JSON.parse('{'), 1);
  expect([secrets.mask('anything'), secrets.covers('anything')]).toEqual([
    expect.stringMatching(/^\(withheld/),
    true,
  ]);
});

test('placeholders are equal for equal secrets, and tell nothing to another holder', () => {
  const [one, other] = [new Secrets(), new Secrets()];
  const placeholder = one.placeholder('a');
  expect([one.placeholder('a'), other.placeholder(placeholder)]).toEqual([placeholder, placeholder]);
  expect([one.placeholder('b'), other.placeholder('a')]).not.toContain(placeholder);
});

test('credentials are told by name', () => {
  const secret = ['token', 'client_secret', 'apiKey', 'X-Api-Key', 'credentials', 'client_key', 'password'];
  const plain = [
    'region',
    'token_file',
    'shared_credentials_files',
    'ec2_metadata_token_ttl',
    'key_name',
    'bypass',
  ];
  expect([...secret, ...plain].filter(isCredentialName)).toEqual(secret);
  expect(
    secretsIn({ MY_TOKEN: 'long enough', HOME: '/home/someone', HTTPS_PROXY: 'http://me:proxy-pass@p' }),
  ).toEqual(['long enough', 'proxy-pass']);
});

test('what a secret holds is masked in prose, but is no secret as a value', () => {
  const document = JSON.stringify({ user: 'app', settings: [{ word: 'inner "canary"' }] });
  const secrets = new Secrets([Buffer.from(document).toString('base64')]);
  expect(secrets.mask('{\n "settings": "inner \\"canary\\"", "user": "app" }')).toBe(
    '{\n "settings": "(sensitive)", "user": "app" }',
  );
  expect(secrets.covers('inner "canary"')).toBe(false);
});

test.each([
  String.raw`caf\u00e9\/\"<\u003E\ud83d\ude00`,
  String.raw`caf\\u00e9/\\\"<>😀`,
  'caf%c3%a9/%22%3c%3e%f0%9f%98%80',
  'caf&#233;/&quot;&lt;>&#x1F600;',
  String.raw`caf&#xE9;\/\"&lt;>😀`,
])('a secret is found however a server escapes it: %s', (escaped) => {
  expect(new Secrets(['café/"<>😀']).mask(`a\\n%20&amp; ${escaped} b\\n`)).toBe(
    'a\\n%20&amp; (sensitive) b\\n',
  );
});

test('a secret is found as JSON inside base64, as private state has it', () => {
  const stored = Buffer.from(String.raw`{"k":"a\"b\u003cc-d-e-f"}`).toString('base64');
  expect(new Secrets(['a"b<c-d-e-f']).covers(stored)).toBe(true);
});
