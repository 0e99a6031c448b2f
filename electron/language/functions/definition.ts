import type { Type } from '../../common/values/type.ts';
import type { Value } from '../../common/values/value.ts';

export interface FunctionContext {
  /** The workspace folder, against which relative paths resolve. */
  readonly folder: string;
  /** Before apply, functions whose result differs from call to call give an unknown. */
  readonly phase: 'validate' | 'plan' | 'apply';
  /** RFC 3339. Absent while validating. */
  readonly planTimestamp?: string;
}

export interface Parameter {
  readonly name: string;
  /** The argument is converted to it. */
  readonly type: Type;
  readonly allowNull?: boolean;
  /** Otherwise an argument that is itself unknown makes the result unknown, without a call. */
  readonly allowUnknown?: boolean;
  /** Otherwise the argument's marks, at any depth, are taken off and put on the result. */
  readonly allowMarked?: boolean;
}

export interface FunctionDefinition {
  readonly parameters: readonly Parameter[];
  readonly variadic?: Parameter;
  /** The type of an unknown result. A function of the unmarked arguments may throw `FunctionError`. */
  readonly returns: Type | ((args: readonly Value[]) => Type);
  /** An unknown result is then known not to be null. */
  readonly neverNull?: boolean;
  /** Throws `FunctionError`. */
  call(args: readonly Value[], context: FunctionContext): Value;
}

export class FunctionError extends Error {
  /** The position of the argument at fault. */
  readonly argument: number | undefined;

  constructor(message: string, argument?: number) {
    super(message);
    this.name = 'FunctionError';
    this.argument = argument;
  }
}
