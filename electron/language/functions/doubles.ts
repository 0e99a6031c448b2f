import { add, approximate, multiply } from '../../common/values/arithmetic.ts';
import { numberFromDouble } from '../../common/values/number.ts';

// `Math.log` and `**` differ from OpenTofu's in the last digit, and that digit shows in a plan.
// These take the same rounding steps as OpenTofu does on x86-64.

/** A fraction from 0.5 up to 1, and the power of two that it is scaled by. */
function split(x: number): [fraction: number, twos: number] {
  const { magnitude, exponent } = numberFromDouble(x);
  const bits = magnitude.toString(2).length;
  return [(Math.sign(x) * Number(magnitude)) / 2 ** bits, exponent + bits];
}

function scale(x: number, twos: number): number {
  const half = Math.trunc(twos / 2);
  return x * 2 ** half * 2 ** (twos - half);
}

/** `a * b + c`, rounded once. */
function fused(a: number, b: number, c: number): number {
  const product = multiply(numberFromDouble(a), numberFromDouble(b));
  const sum = product && add(product, numberFromDouble(c), 53);
  return sum ? approximate(sum) : NaN;
}

const polynomial = (x: number, coefficients: readonly number[]): number =>
  coefficients.reduceRight((sum, next) => next + x * sum);

const LOG_ODD_TERMS = [0.6666666666666735, 0.2857142874366239, 0.1818357216161805, 0.14798198605116586];
const LOG_EVEN_TERMS = [0.3999999999940942, 0.22222198432149784, 0.15313837699209373];

export function logarithm(x: number): number {
  if (!(x > 0 && x < Infinity)) return Math.log(x);
  const [fraction, exponent] = split(x);
  const [f, twos] = fraction < Math.SQRT1_2 ? [fraction * 2 - 1, exponent - 1] : [fraction - 1, exponent];
  const s = f / (2 + f);
  const square = s * s;
  const fourth = square * square;
  const series = square * polynomial(fourth, LOG_ODD_TERMS) + fourth * polynomial(fourth, LOG_EVEN_TERMS);
  const half = 0.5 * f * f;
  return twos * 0.6931471803691238 - (half - (s * (half + series) + twos * 1.9082149292705877e-10) - f);
}

/** A sum this large has no room for a fraction. */
const ROUNDS_TO_EVEN = 1.5 * 2 ** 52;
const FACTORIALS = [40320, 5040, 720, 120, 24, 6, 2, 1];

function exponential(x: number): number {
  const twos = x * Math.LOG2E + ROUNDS_TO_EVEN - ROUNDS_TO_EVEN;
  const rest = fused(-twos, 2.8235290563031577e-13, fused(-twos, 0.693147180559663, x)) / 16;
  let excess =
    rest * FACTORIALS.map((factorial) => 1 / factorial).reduce((sum, term) => fused(sum, rest, term));
  for (let doubling = 0; doubling < 3; doubling++) excess *= excess + 2;
  return scale(fused(excess, excess + 2, 1), twos);
}

export function power(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && !Number.isFinite(exponent))) return 1;
  if (base === 0 || !Number.isFinite(base) || Math.abs(exponent) >= 2 ** 63) return base ** exponent;
  if (Math.abs(exponent) === 0.5) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);
  const whole = Math.ceil(Math.abs(exponent) - 0.5);
  const part = Number.isInteger(exponent) ? 0 : Math.abs(exponent) - whole;
  if (part !== 0 && base < 0) return NaN;
  let result = part === 0 ? 1 : exponential(part * logarithm(base));
  let twos = 0;
  let [factor, factorTwos] = split(base);
  for (let bits = BigInt(part === 0 ? Math.abs(exponent) : whole); bits > 0n; bits >>= 1n) {
    if (bits & 1n) [result, twos] = [result * factor, twos + factorTwos];
    const [squared, carried] = split(factor * factor);
    [factor, factorTwos] = [squared, factorTwos * 2 + carried];
  }
  return exponent < 0 ? scale(1 / result, -twos) : scale(result, twos);
}
