import fc from 'fast-check';
import { expect, test } from 'vitest';
import { add, approximate, divide, multiply } from './arithmetic.ts';
import {
  compareNumbers,
  formatNumber,
  numberFromBigInt,
  numberFromDouble,
  numbersEqual,
  numberToBigInt,
  numberToExactDouble,
  parseNumber,
} from './number.ts';

const seeded = { seed: 1, numRuns: 300 };
const doubles = fc
  .double({ noNaN: true, min: -1e100, max: 1e100 })
  .filter((double) => Math.abs(double) > 1e-100);
const asDouble = (double: number) => ({ ...numberFromDouble(double), precision: 53 });

test.each([
  ['0.1', '0.1'],
  ['1.50e3', '1500'],
  ['-.5', '-0.5'],
  ['1e-7', '0.0000001'],
  ['9007199254740993', '9007199254740993'],
  ['-inf', '-Inf'],
])('%s prints as %s', (text, printed) => {
  expect(formatNumber(parseNumber(text)!)).toBe(printed);
});

test('the farthest exponents print with the digits that they were given', () => {
  expect(formatNumber(parseNumber('1e-100000')!)).toBe(`0.${'0'.repeat(99_999)}1`);
  expect(formatNumber(parseNumber('-123e100000')!)).toBe(`-123${'0'.repeat(100_000)}`);
});

test('a decimal of up to 150 digits prints as it was written, wherever its point is', () => {
  const digits = fc.bigInt(0n, 10n ** 149n).map((start) => `${start * 10n + 7n}`);
  const property = fc.property(digits, fc.integer({ min: 0, max: 2000 }), (given, zeros) => {
    for (const text of [given + '0'.repeat(zeros), `0.${'0'.repeat(zeros)}${given}`])
      expect(formatNumber(parseNumber(text)!)).toBe(text);
  });
  fc.assert(property, seeded);
});

test.each(['', '.', '1e', '0x10', ' 1', '1_0', 'NaN', '1e100001'])('%j is not a number', (text) => {
  expect(parseNumber(text)).toBeUndefined();
});

test('whole numbers and doubles come back as they went in', () => {
  fc.assert(
    fc.property(fc.bigInt(), (integer) => numberToBigInt(numberFromBigInt(integer)) === integer),
    seeded,
  );
  fc.assert(
    fc.property(doubles, (double) => numberToExactDouble(numberFromDouble(double)) === double),
    seeded,
  );
  expect(numberToExactDouble(parseNumber('0.1')!)).toBeUndefined();
});

test("a provider's double equals the decimal that it prints as", () => {
  expect(numbersEqual(numberFromDouble(0.1), parseNumber('0.1')!)).toBe(true);
  expect(numbersEqual(numberFromDouble(0.1 + 0.2), parseNumber('0.3')!)).toBe(false);
});

test("at a double's precision, arithmetic and order are a double's", () => {
  const property = fc.property(doubles, doubles, (a, b) => {
    const [left, right] = [asDouble(a), asDouble(b)];
    expect([add, multiply, divide].map((operate) => approximate(operate(left, right)!))).toEqual([
      a + b,
      a * b,
      a / b,
    ]);
    expect(compareNumbers(left, right)).toBe(Math.sign(a - b));
  });
  fc.assert(property, seeded);
});
