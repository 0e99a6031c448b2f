import type { SourceRange } from '../values/diagnostics.ts';

export interface Body {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
  /** Between a block's braces, or the whole file. */
  readonly range: SourceRange;
}

export interface Attribute {
  readonly name: string;
  readonly nameRange: SourceRange;
  readonly expression: Expression;
  readonly range: SourceRange;
}

export interface Label {
  readonly value: string;
  readonly range: SourceRange;
}

export interface Block {
  readonly type: string;
  readonly labels: readonly Label[];
  readonly body: Body;
  /** The type and labels. */
  readonly headerRange: SourceRange;
  readonly range: SourceRange;
}

export type BinaryOperator =
  '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

/** Text has its escapes, strip markers and heredoc indentation already applied. */
export type TemplatePart = { readonly range: SourceRange } & (
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'interpolation'; readonly expression: Expression }
  | {
      readonly kind: 'if';
      readonly condition: Expression;
      readonly whenTrue: readonly TemplatePart[];
      readonly whenFalse: readonly TemplatePart[];
    }
  | {
      readonly kind: 'for';
      readonly keyName?: string;
      readonly valueName: string;
      readonly collection: Expression;
      readonly parts: readonly TemplatePart[];
    }
);

export interface ObjectItem {
  /** A bare name here is a `variable` node and means that text; `(name)` is a reference. */
  readonly key: Expression;
  readonly value: Expression;
}

export type Expression = { readonly range: SourceRange } & (
  | { readonly kind: 'null' }
  | { readonly kind: 'bool'; readonly value: boolean }
  | { readonly kind: 'number'; readonly text: string }
  | { readonly kind: 'template'; readonly heredoc: boolean; readonly parts: readonly TemplatePart[] }
  | { readonly kind: 'tuple'; readonly items: readonly Expression[] }
  | { readonly kind: 'object'; readonly items: readonly ObjectItem[] }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'attribute'; readonly target: Expression; readonly name: string }
  /** Also the legacy `list.0`. */
  | { readonly kind: 'index'; readonly target: Expression; readonly key: Expression }
  /** `each` is a chain of attributes and indexes that starts at a `splatItem`. */
  | { readonly kind: 'splat'; readonly target: Expression; readonly each: Expression }
  | { readonly kind: 'splatItem' }
  | {
      readonly kind: 'call';
      /** With its namespace: `provider::aws::arn_parse`. */
      readonly name: string;
      readonly args: readonly Expression[];
      readonly expandLast: boolean;
    }
  | { readonly kind: 'unary'; readonly operator: '-' | '!'; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: 'conditional';
      readonly condition: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  | {
      readonly kind: 'for';
      readonly keyName?: string;
      readonly valueName: string;
      readonly collection: Expression;
      /** Present when the result is an object. */
      readonly key?: Expression;
      readonly value: Expression;
      readonly condition?: Expression;
      readonly grouped: boolean;
    }
  | { readonly kind: 'parentheses'; readonly inner: Expression }
);

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;
