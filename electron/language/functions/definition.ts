import type { Expression } from '../../common/syntax/ast.ts';
import type { SourceRange } from '../../common/values/diagnostics.ts';
import type { Type } from '../../common/values/type.ts';
import type { Value } from '../../common/values/value.ts';
import type { Base } from '../../workspace/reach.ts';

export interface FunctionContext extends Base {
  /** Before apply, functions whose result differs from call to call give an unknown. */
  readonly phase: 'validate' | 'plan' | 'apply';
  /** RFC 3339. Absent while validating. */
  readonly planTimestamp?: string;
  /** Lets an expression that has to be evaluated twice draw the same random values both times. */
  readonly draw?: (definition: FunctionDefinition, args: readonly Value[], fresh: () => Value) => Value;
}

export interface Template {
  readonly expression: Expression;
  /** Its ranges are not those of a configuration file, so messages name them in words. */
  readonly describePlace: (range: SourceRange | undefined) => string;
}

export interface CallContext extends FunctionContext {
  /** Evaluates a template with these variables and the caller's functions. Throws `FunctionError`. */
  readonly render: (template: Template, variables: ReadonlyMap<string, Value>) => Value;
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
  /** An argument whose very type is unknown then makes the result, and its type, unknown. */
  readonly needsType?: boolean;
}

export interface FunctionDefinition {
  readonly parameters: readonly Parameter[];
  readonly variadic?: Parameter;
  /** The type of an unknown result. A function of the unmarked arguments may throw `FunctionError`. */
  readonly returns: Type | ((args: readonly Value[]) => Type);
  /** An unknown result is then known not to be null. */
  readonly neverNull?: boolean;
  /** Is shown the arguments while they have their marks. */
  observe?(args: readonly Value[]): void;
  /** Throws `FunctionError`. */
  call(args: readonly Value[], context: CallContext): Value;
}

export class FunctionError extends Error {
  /** The position of the argument at fault. */
  readonly argument: number | undefined;
  /** Shown in place of the message when an argument is sensitive, so it quotes none of them. */
  readonly discreetMessage: string;

  constructor(message: string, argument?: number, discreetMessage = message) {
    super(message);
    this.name = 'FunctionError';
    this.argument = argument;
    this.discreetMessage = discreetMessage;
  }
}

/** A call that OpenTofu would answer and we can't. `try` and `can` don't catch it: their fallback would be wrong. */
export class FunctionRefusal extends FunctionError {}

/** A path that the user has yet to allow. */
export class PathRefusal extends FunctionRefusal {
  readonly ticket: number;

  constructor(what: string, ticket: number) {
    super(what, 0, 'The path');
    this.ticket = ticket;
  }
}
