import type { Attribute, Block, Body, Expression } from '../../common/syntax/ast.ts';
import { withTemplates } from '../../common/syntax/json-strings.ts';
import { isJson } from '../../common/syntax/json.ts';
import { isIdentifier } from '../../common/syntax/print.ts';
import { convert, ValueError } from '../../common/values/convert.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import type { Value, ValueOf } from '../../common/values/value.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { jsonBlocks, splitBody } from './body.ts';
import type { Report } from './report.ts';
import { refuse, type Unsupported } from './unsupported.ts';

/** What the language itself defines in a body. */
export interface Shape {
  readonly attributes?: readonly string[];
  /** The names of each block type's labels. */
  readonly blocks?: Readonly<Record<string, readonly string[]>>;
  /** Block types that are valid for a CLI, and refused here. */
  readonly unsupported?: readonly Unsupported[];
  /** Names that the language keeps for later. */
  readonly reservedBlocks?: readonly string[];
  /** Anything else in the body is a provider's or a module's, and not a mistake. */
  readonly open?: boolean;
}

const ESCAPING_BLOCK = '_';

function labelsOf({ blocks = {}, open }: Shape, type: string): readonly string[] | undefined {
  if (open && type === ESCAPING_BLOCK) return [];
  return Object.hasOwn(blocks, type) ? blocks[type] : undefined;
}

/** A body, sorted by a shape. Its faults go to the report, and what is faulty reads as absent. */
export class Content {
  private readonly body: Body;
  private readonly report: Report;
  private readonly attributes = new Map<string, Attribute>();
  private readonly blocks: Block[] = [];
  private readonly otherAttributes: Attribute[] = [];
  private readonly otherBlocks: Block[] = [];

  constructor(body: Body, shape: Shape, report: Report) {
    this.body = body;
    this.report = report;
    for (const block of body.blocks) this.sortBlock(block, shape);
    for (const attribute of body.attributes) this.sortAttribute(attribute, shape);
  }

  private refuses(name: string, range: Block['range'], shape: Shape): boolean {
    const feature = shape.unsupported?.find((type) => type === name);
    if (feature) refuse(this.report, feature, range);
    else if (shape.reservedBlocks?.includes(name)) {
      this.report.error(
        'Reserved block type',
        `The language keeps the name "${name}" for itself here.`,
        range,
      );
    } else return false;
    return true;
  }

  private sortAttribute(attribute: Attribute, shape: Shape): void {
    const { name, nameRange, expression } = attribute;
    const labels = labelsOf(shape, name);
    if (isJson(expression) && this.refuses(name, nameRange, shape)) return;
    if (labels && isJson(expression)) {
      for (const block of this.report.attempt(() => jsonBlocks(attribute, labels.length)) ?? []) {
        this.blocks.push(block);
      }
    } else if (shape.attributes?.includes(name))
      this.report.declare(this.attributes, 'argument', name, attribute);
    else if (shape.open) this.otherAttributes.push(attribute);
    else {
      const names = [
        ...(shape.attributes ?? []),
        ...(isJson(expression) ? Object.keys(shape.blocks ?? {}) : []),
      ];
      const hint = labels ? ` It is a block: write it without "=".` : didYouMean(name, names);
      this.report.error(
        'Unsupported argument',
        `An argument named "${name}" is not expected here.${hint}`,
        nameRange,
      );
    }
  }

  private sortBlock(block: Block, shape: Shape): void {
    const { type, headerRange } = block;
    if (this.refuses(type, headerRange, shape)) return;
    const labels = labelsOf(shape, type);
    if (labels?.length === block.labels.length) this.blocks.push(block);
    else if (labels) {
      const form = [type, ...labels.map((label) => `"${label.toUpperCase()}"`)].join(' ');
      const summary = block.labels.length < labels.length ? 'Missing block label' : 'Extra block label';
      this.report.error(summary, `This block is written as: ${form} { ... }`, headerRange);
    } else if (shape.open) this.otherBlocks.push(block);
    else {
      const hint = shape.attributes?.includes(type)
        ? ' It is an argument: write it with "=".'
        : didYouMean(type, Object.keys(shape.blocks ?? {}));
      this.report.error(
        'Unsupported block type',
        `Blocks of type "${type}" are not expected here.${hint}`,
        headerRange,
      );
    }
  }

  /** As written: a JSON string in it is still plain text. */
  raw(name: string): Expression | undefined {
    return this.attributes.get(name)?.expression;
  }

  /** Ready to be evaluated. */
  expression(name: string): Expression | undefined {
    const attribute = this.attributes.get(name);
    return (
      attribute &&
      argumentsOf({ ...this.body, attributes: [attribute], blocks: [] }, this.report)[0]?.expression
    );
  }

  require(names: readonly string[], block: Block): void {
    for (const name of names.filter((wanted) => !this.attributes.has(wanted))) {
      this.report.error(
        'Missing required argument',
        `The argument "${name}" is required.`,
        block.headerRange,
      );
    }
  }

  string(name: string): string | undefined {
    return this.constant(name, 'string')?.value;
  }

  bool(name: string): boolean | undefined {
    return this.constant(name, 'bool')?.value;
  }

  private constant<Kind extends 'string' | 'bool'>(name: string, kind: Kind): ValueOf<Kind> | undefined {
    const expression = this.raw(name);
    if (!expression) return undefined;
    return this.report.attempt(() =>
      primitiveOf(evaluateConstant(expression, `"${name}"`), kind, name, expression),
    );
  }

  all(...types: readonly string[]): Block[] {
    return this.blocks.filter(({ type }) => types.includes(type));
  }

  single(type: string): Block | undefined {
    const found = new Map<string, Block & { range: Block['range'] }>();
    for (const block of this.all(type)) {
      this.report.declare(found, `${type} block`, type, { ...block, range: block.headerRange });
    }
    return found.get(type);
  }

  /** Everything that the shape does not name, with what an escaping block holds. */
  rest(): Body {
    const escaped = this.single(ESCAPING_BLOCK)?.body;
    const names = new Set(this.otherAttributes.map(({ name }) => name));
    const isFree = ({ name, nameRange, expression }: Attribute): boolean => {
      if (!names.has(name) || isJson(expression)) return true;
      this.report.error('Duplicate argument', `"${name}" is also set outside the "_" block.`, nameRange);
      return false;
    };
    return {
      attributes: [...this.otherAttributes, ...(escaped?.attributes.filter(isFree) ?? [])],
      blocks: [...this.otherBlocks, ...(escaped?.blocks ?? [])],
      range: this.body.range,
    };
  }
}

/** Throws `DiagnosticError` unless the value converts to that kind and is not null. */
export function primitiveOf<Kind extends 'string' | 'bool'>(
  value: Value,
  kind: Kind,
  name: string,
  { range }: Expression,
): ValueOf<Kind> {
  try {
    const converted = convert(value, { kind });
    if (converted.kind === kind) return converted as ValueOf<Kind>;
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
  }
  return fail('Unsuitable value type', `"${name}" must be a ${kind}.`, { range });
}

/** The body with its JSON strings read as templates. */
export function evaluable(body: Body, report: Report): Body {
  const attributes = body.attributes.map((attribute) => {
    if (!isJson(attribute.expression)) return attribute;
    const expression = report.attempt(() => withTemplates(attribute.expression));
    return expression ? { ...attribute, expression } : attribute;
  });
  return { ...body, attributes };
}

/** The attributes of a body that may hold no blocks, as written. */
export function attributesOf(body: Body, report: Report): readonly Attribute[] {
  for (const { type, headerRange } of body.blocks) {
    report.error(
      `Unexpected "${type}" block`,
      'Blocks are not allowed here, only arguments with "=".',
      headerRange,
    );
  }
  return report.attempt(() => splitBody(body, () => undefined))?.attributes ?? [];
}

/** The attributes of a body that may hold no blocks, ready to be evaluated. */
export const argumentsOf = (body: Body, report: Report): readonly Attribute[] =>
  attributesOf(evaluable(body, report), report);

export function checkName(name: string, what: string, range: Block['range'], report: Report): string {
  if (!isIdentifier(name)) {
    const rule =
      'A name starts with a letter or underscore, and holds only letters, digits, underscores and dashes.';
    report.error(`Invalid ${what} name`, rule, range);
  }
  return name;
}

/** A block's label, which must be an identifier. */
export function nameOf(block: Block, what: string, report: Report, position = 0): string {
  const label = block.labels[position];
  return checkName(label?.value ?? '', what, label?.range ?? block.headerRange, report);
}
