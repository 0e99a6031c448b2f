import { constants, generateKeyPairSync, type KeyObject, publicEncrypt } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteString } from '../../electron/common/syntax/print.ts';
import { functionNames } from '../../electron/language/expressions/call.ts';
import { parsed } from '../../electron/language/expressions/evaluate.testing.ts';
import { calledFunctions } from '../../electron/language/expressions/references.ts';
import { temporaryFolder } from '../support/folders.ts';
import { tofuOutput } from '../support/tofu.ts';
import { readCases, sampleFiles, withAwkwardArguments } from './cases.ts';
import { compareWithConsole } from './console.ts';

const FAMILIES =
  'collections conversion dates encoding files format hashes network numeric regex strings yaml'.split(' ');

/** A negative argument, for which OpenTofu leaves the network, and the name of an encoding that we don't have. */
const REFUSED = /^cidrsubnet\(.* -1\b|^text..codebase64\(.*, (?:""|[^"]+)\)$/;

function expectSameValues(sources: string[], files = {}) {
  expect(compareWithConsole(sources, files)).toEqual({ disagreements: [], refusals: [], valid: sources });
}

test('every function of OpenTofu exists and has cases', async () => {
  const listing = JSON.parse(await tofuOutput(temporaryFolder(), ['metadata', 'functions', '-json']));
  const names = Object.keys(listing.function_signatures).filter((name) => !name.startsWith('core::'));
  expect(functionNames().sort()).toEqual(names.sort());
  const called = FAMILIES.flatMap(readCases).flatMap((source) =>
    calledFunctions(parsed(source)).map(({ name }) => name),
  );
  // The console has no plantimestamp, and rsadecrypt needs the key that its own test makes.
  expect(names.filter((name) => !called.includes(name))).toEqual(['plantimestamp', 'rsadecrypt']);
});

test.each(FAMILIES)('the %s functions give what OpenTofu gives', (family) => {
  const cases = readCases(family);
  const { disagreements, refusals } = compareWithConsole(
    [...cases, ...withAwkwardArguments(cases)],
    sampleFiles,
  );
  expect(disagreements).toEqual([]);
  expect(refusals.filter((source) => !REFUSED.test(source))).toEqual([]);
});

test('base64gzip gives the very bytes that OpenTofu gives', () => {
  const random = (seed: number, count: number) =>
    fc.sample(fc.nat(), { seed, numRuns: count, unbiased: true });
  const words = random(1, 400).map((number) => number.toString(36).slice(0, 1 + (number % 6)));
  const prose = (count: number) =>
    random(count, count)
      .map((number) => words[number % (1 + (number % 397))])
      .join(' ');
  const noise = (count: number) =>
    String.fromCodePoint(
      ...random(count, count).map(
        (number) =>
          [number % 128, 0x4e00 + (number % 20_000), 0x20000 + (number % 40_000), 0x80 + (number % 0x280)][
            (number >> 20) % 4
          ]!,
      ),
    );
  const texts = [
    ...[1, 2, 5, 12, 30, 100, 1000, 50_000].map(prose),
    ...[1, 8, 40, 200, 9000].map(noise),
    ...[3, 4, 5, 258, 259, 260, 263, 70_000].map((count) => 'a'.repeat(count)),
    prose(7000).repeat(6),
  ];
  const files = Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]));
  expectSameValues(
    Object.keys(files).map((name) => `sha1(base64gzip(file("${name}")))`),
    files,
  );
});

test('each one-byte encoding has the table that OpenTofu has', () => {
  const numbered = (prefix: string, numbers: number[]) => numbers.map((number) => prefix + number);
  const names = [
    'US-ASCII',
    'KOI8-R',
    ...numbered('ISO-8859-', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 16]),
    ...numbered('latin', [1, 2, 3, 4, 5, 6]),
    ...numbered('windows-', [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258]),
    ...numbered('IBM', [437, 850, 852, 855, 860, 862, 863, 865, 866]),
    'cp437',
  ];
  const bytes = JSON.stringify(
    Array.from({ length: 130 }, (_, index) => btoa(String.fromCharCode(255 - index))),
  );
  const thereAndBack = (name: string) =>
    `[for text in [textdecodebase64(byte, "${name}")] : [text, try(textencodebase64(text, "${name}"), "")]]`;
  expectSameValues(
    names.map((name) => `jsonencode([for byte in ${bytes} : try(${thereAndBack(name)}, null)])`),
  );
});

function asOpenSsh(key: KeyObject) {
  const jwk = key.export({ format: 'jwk' });
  const word = (number: number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
  const fields = (...parts: (Buffer | string)[]) =>
    Buffer.concat(parts.flatMap((part) => [word(part.length), Buffer.from(part)]));
  const [n, e, ...secrets] = [jwk.n, jwk.e, jwk.d, jwk.qi, jwk.p, jwk.q].map((part) =>
    Buffer.concat([Buffer.of(0), Buffer.from(part!, 'base64url')]),
  );
  const secret = Buffer.concat([word(7), word(7), fields('ssh-rsa', n!, e!, ...secrets, '')]);
  const body = [
    Buffer.from('openssh-key-v1\0'),
    fields('none', 'none', ''),
    word(1),
    fields(fields('ssh-rsa', e!, n!), secret),
  ];
  const label = 'OPENSSH PRIVATE KEY';
  return `-----BEGIN ${label}-----\n${Buffer.concat(body).toString('base64')}\n-----END ${label}-----\n`;
}

test('rsadecrypt reads keys in the forms that OpenTofu reads', () => {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const ciphertext = publicEncrypt(
    { key: publicKey, padding: constants.RSA_PKCS1_PADDING },
    Buffer.from('héllo'),
  ).toString('base64');
  const keys = [
    ...(['pkcs1', 'pkcs8'] as const).map((type) => privateKey.export({ type, format: 'pem' })),
    asOpenSsh(privateKey),
    privateKey.export({ type: 'pkcs1', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'words' }),
    generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
  ];
  const calls = keys.map((key) => `rsadecrypt("${ciphertext}", ${quoteString(String(key))})`);
  const { disagreements, valid } = compareWithConsole([...calls, ...withAwkwardArguments(calls)]);
  expect(disagreements).toEqual([]);
  expect(calls.map((call) => valid.includes(call))).toEqual([true, true, true, false, false]);
});
