import type { Attribute, Block, Body } from '../../common/syntax/ast.ts';
import { literalString } from '../../common/syntax/literal.ts';
import { extractBlocks } from './body.ts';
import type { Report } from './report.ts';

/** A top-level block after overrides, with the forms that it had before each. */
export interface MergedBlock extends Block {
  readonly earlier?: readonly Block[];
}

const CONDITIONS = ['precondition', 'postcondition', 'validation'];
const NOT_OVERRIDABLE = ['moved', 'removed', 'import', 'check'];
const WITH_LIFECYCLE = ['resource', 'data', 'ephemeral', 'module'];
/** OpenTofu reads these in an override's lifecycle block and then drops them. */
const WITHOUT_EFFECT = ['enabled', 'replace_triggered_by'];

export const isOverrideFile = (file: string): boolean =>
  /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/.test(file);

const isEmptyList = ({ expression }: Attribute): boolean =>
  expression.kind === 'tuple' && expression.items.length === 0;
const generatedType = ({ type, labels }: Block): string =>
  type === 'dynamic' ? (labels[0]?.value ?? type) : type;

/** Whatever the override names, as an argument or a block, replaces everything of that name. */
function mergeBodies(base: Body, override: Body): Body {
  const replaced = new Set([
    ...override.attributes.map(({ name }) => name),
    ...override.blocks.map(generatedType),
  ]);
  return {
    attributes: [...base.attributes.filter(({ name }) => !replaced.has(name)), ...override.attributes],
    blocks: [...base.blocks.filter((block) => !replaced.has(generatedType(block))), ...override.blocks],
    range: base.range,
  };
}

function withoutConditions(body: Body, report: Report): Body {
  const { blocks, ...rest } = extractBlocks(body, (name) => (CONDITIONS.includes(name) ? 0 : undefined));
  for (const { type, headerRange } of blocks.filter((block) => CONDITIONS.includes(block.type))) {
    report.error(
      `Cannot override ${type} blocks`,
      'Put this block with the original declaration.',
      headerRange,
    );
  }
  return { ...rest, blocks: blocks.filter(({ type }) => !CONDITIONS.includes(type)) };
}

function mergeLifecycle(base: Block | undefined, override: Block, report: Report): Block {
  const body = withoutConditions(override.body, report);
  const ignoresAll = base?.body.attributes.some(
    ({ name, expression }) => name === 'ignore_changes' && expression.kind !== 'tuple',
  );
  const attributes = body.attributes.filter((attribute) => {
    const { name, nameRange } = attribute;
    if (name === 'ignore_changes') return !isEmptyList(attribute) && !ignoresAll;
    if (!WITHOUT_EFFECT.includes(name)) return true;
    report.warn(
      'Override without effect',
      `As in OpenTofu, "${name}" counts only in the original block.`,
      nameRange,
    );
    return false;
  });
  return {
    ...override,
    body: mergeBodies(base?.body ?? { ...body, attributes: [] }, { ...body, attributes }),
  };
}

/** Brings out what merging has to see in a JSON body, and opens the escaping block of a provider's arguments. */
function prepared({ type, body }: Block): Body {
  if (type === 'variable' || type === 'output') return body;
  const hasLifecycle = WITH_LIFECYCLE.includes(type);
  return extractBlocks(body, (name) => {
    if (name === 'dynamic') return type === 'module' ? undefined : 1;
    return name === '_' || (name === 'lifecycle' && hasLifecycle) ? 0 : undefined;
  });
}

function mergeBlocks(base: MergedBlock, override: Block, report: Report): MergedBlock {
  const original = prepared(base);
  const hasSchema = base.type !== 'variable' && base.type !== 'output';
  const changes = hasSchema ? prepared(override) : withoutConditions(override.body, report);
  const attributes = changes.attributes.filter((attribute) => {
    if (attribute.name !== 'depends_on') return true;
    if (isEmptyList(attribute)) return false;
    report.error('Cannot override depends_on', 'Put it in the original block.', attribute.nameRange);
    return false;
  });
  const blocks = changes.blocks.map((block) => {
    const counterpart = original.blocks.find(({ type }) => type === block.type);
    if (block.type === 'lifecycle') return mergeLifecycle(counterpart, block, report);
    return block.type === '_' && counterpart
      ? { ...block, body: mergeBodies(counterpart.body, block.body) }
      : block;
  });
  const body = mergeBodies(original, { ...changes, attributes, blocks });
  return { ...base, body, earlier: [...(base.earlier ?? []), base] };
}

function identityOf({ type, labels, body }: Block): string {
  const alias = type === 'provider' ? body.attributes.find(({ name }) => name === 'alias') : undefined;
  const name = [...labels.map(({ value }) => value), ...(alias ? [literalString(alias.expression)] : [])];
  return `${type} ${name.join('.')}`;
}

/** Merges the named blocks of override files into the blocks that they change. */
export function applyOverrides(
  blocks: readonly Block[],
  overrides: readonly Block[],
  report: Report,
): readonly MergedBlock[] {
  if (overrides.length === 0) return blocks;
  const merged: MergedBlock[] = [...blocks];
  const positions = new Map(blocks.map((block, position) => [identityOf(block), position]));
  for (const override of overrides) {
    const { type, headerRange } = override;
    const identity = identityOf(override);
    const position = positions.get(identity) ?? -1;
    const base = merged[position];
    if (NOT_OVERRIDABLE.includes(type)) {
      report.error(
        `Cannot override ${type} blocks`,
        'Move this block to a file that is not an override.',
        headerRange,
      );
    } else if (base) merged[position] = report.attempt(() => mergeBlocks(base, override, report)) ?? base;
    // A provider's default configuration exists even where no block spells it out.
    else if (type === 'provider' && !identity.includes('.'))
      positions.set(identity, merged.push(override) - 1);
    else report.error('Nothing to override', `No other file declares ${identity}.`, headerRange);
  }
  return merged;
}
