import { formatNumber, parseNumber } from '../common/values/number.ts';

/** Stands for a value that is not known until after apply, in requests and in responses. */
export const unknown: unique symbol = Symbol.for('provider-workbench.unknown');

/** A fraction with more digits than a `number` keeps. */
export class Decimal {
  /** In plain decimal notation, without an exponent. */
  readonly text: string;

  constructor(text: string) {
    const number = parseNumber(text);
    if (!number) throw new SyntaxError(`${JSON.stringify(text)} is not a decimal number`);
    this.text = formatNumber(number);
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** A `number` if that keeps every digit. */
export type Numeric = number | bigint | Decimal;

type Scalar = null | boolean | string | Numeric;

/** Lists, sets and tuples are arrays; maps and objects are plain objects. */
export type Value = Scalar | typeof unknown | Value[] | Attributes;

export interface Attributes {
  [name: string]: Value;
}

/** Any `Value`, where `undefined` counts as left out, and a `Set` or a `Map` may stand for a collection. */
export type Input =
  | Scalar
  // TypeScript widens `unknown` to this in an object that is kept in a variable.
  | symbol
  | undefined
  | readonly Input[]
  | ReadonlySet<Input>
  | ReadonlyMap<string, Input>
  | InputAttributes;

export interface InputAttributes {
  readonly [name: string]: Input;
}

/** Names, keys and positions, from the outside in: `['ingress', 0, 'port']`. */
export type AttributePath = (string | number)[];
