import {
  BUILTIN_PROVIDER,
  parseProviderAddress,
  type ProviderAddress,
} from '../../common/addresses/provider.ts';
import type { Attribute, Block, Expression } from '../../common/syntax/ast.ts';
import { literalKey } from '../../common/syntax/literal.ts';
import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { attributeStep, type Path } from '../../common/values/path.ts';
import { asNativeExpression } from './body.ts';
import { checkName, Content, evaluable } from './content.ts';
import { listItems, readLegacyReference, readReference } from './meta-arguments.ts';
import type { ProviderBlock, ProviderName, ProviderRequirement } from './model.ts';
import type { Report } from './report.ts';
import { refuse } from './unsupported.ts';
import { constraintText, parseBounds } from './version-constraint.ts';

const RESERVED_ARGUMENTS = ['count', 'depends_on', 'source'];
const PROVIDER = {
  attributes: ['alias', 'version', 'for_each', ...RESERVED_ARGUMENTS],
  reservedBlocks: ['lifecycle', 'locals'],
  open: true,
};
const REQUIREMENT_KEYS = ['source', 'version', 'configuration_aliases'];

/** A provider's name as it is written in one place. */
export interface ProviderUse extends ProviderName {
  readonly range: SourceRange;
}

export interface VersionedProviderBlock extends ProviderBlock {
  readonly constraints: readonly string[];
}

export function checkLocalName(name: string, range: SourceRange, report: Report): void {
  if (parseProviderAddress(name)?.type === name && !name.includes('--')) return;
  const rule = 'holds only lower-case letters, digits and single dashes between them';
  report.error('Invalid provider local name', `"${name}" is not valid: a provider's name ${rule}.`, range);
}

/** What a local name stands for when nothing declares it. */
export function impliedRequirement(name: string, range: SourceRange): ProviderRequirement {
  const address =
    name === BUILTIN_PROVIDER.type ? BUILTIN_PROVIDER : { host: '', namespace: 'hashicorp', type: name };
  return { address, constraints: [], configurationAliases: [], range };
}

/** A provider may be called `null`, which anywhere else is a value. */
function keywordReference(expression: Expression): { root: string; steps: Path } | undefined {
  const [start, steps] =
    expression.kind === 'attribute'
      ? [expression.target, [attributeStep(expression.name)]]
      : [expression, []];
  if (start.kind === 'null') return { root: 'null', steps };
  return start.kind === 'bool' ? { root: String(start.value), steps } : undefined;
}

export function readProviderUse(expression: Expression, report: Report): ProviderUse | undefined {
  const { range } = expression;
  if (asNativeExpression(expression).kind === 'index') return refuse(report, 'providerForEach', range);
  const reference =
    keywordReference(asNativeExpression(expression)) ?? readLegacyReference(expression, report);
  if (!reference) return undefined;
  const [step, extra] = reference.steps;
  if (extra || (step && step.kind !== 'attribute')) {
    return report.error('Invalid provider configuration reference', 'Expected NAME or NAME.ALIAS.', range);
  }
  checkLocalName(reference.root, range, report);
  return { name: reference.root, ...(step && { alias: step.name }), range };
}

function readConstraints(expression: Expression | undefined): string[] {
  const text = expression && constraintText(expression);
  if (!expression || text === undefined) return [];
  const bounds = parseBounds(text, expression);
  if (/(?:^|[\s,=<>])v\d/.test(text) || bounds.some(({ numbers }) => numbers.length > 3)) {
    const detail = 'A provider\'s version has up to three numbers and no "v" before them.';
    fail('Invalid version constraint', detail, { range: expression.range });
  }
  return [text];
}

export function readProvider(block: Block, report: Report): VersionedProviderBlock {
  const content = new Content(block.body, PROVIDER, report);
  const name = block.labels[0]?.value ?? '';
  const range = block.headerRange;
  checkLocalName(name, range, report);
  const alias = content.string('alias');
  if (alias !== undefined) checkName(alias, 'provider alias', content.raw('alias')?.range ?? range, report);
  for (const reserved of RESERVED_ARGUMENTS) {
    const written = content.raw(reserved);
    if (written)
      report.error('Reserved argument name', `A provider block cannot have "${reserved}".`, written.range);
  }
  const forEach = content.raw('for_each');
  if (forEach) refuse(report, 'providerForEach', forEach.range);
  const version = content.raw('version');
  if (version) {
    const summary = 'Version constraints in provider blocks are deprecated';
    report.warn(summary, 'Move the constraint to required_providers.', version.range);
  }
  const constraints = report.attempt(() => readConstraints(version)) ?? [];
  return { name, ...(alias && { alias }), body: evaluable(content.rest(), report), constraints, range };
}

function stringOf(expression: Expression, key: string): string {
  const value = evaluateConstant(expression, `a provider's ${key}`);
  if (value.kind === 'string') return value.value;
  return fail(`Invalid provider ${key}`, `The ${key} must be a string.`, { range: expression.range });
}

function readSource(expression: Expression): ProviderAddress {
  const source = stringOf(expression, 'source');
  const address = parseProviderAddress(source);
  const invalid = (detail: string): never =>
    fail('Invalid provider source', detail, { range: expression.range });
  if (!address) return invalid(`${JSON.stringify(source)} is not of the form [HOST/]NAMESPACE/TYPE.`);
  if (/^(?:terraform|opentofu)-/.test(address.type)) {
    invalid(`The type is written without its prefix: "${address.type.replace(/^\w+-(?:provider-)?/, '')}".`);
  }
  return address;
}

function readAliases(list: Expression | undefined, name: string, report: Report): string[] {
  return listItems(list, report).flatMap((item) => {
    const use = readReference(item, report) && readProviderUse(item, report);
    if (use && use.name !== name)
      report.error('Invalid configuration alias', `Expected ${name}.ALIAS.`, item.range);
    return use?.alias === undefined ? [] : [use.alias];
  });
}

/** One entry of `required_providers`. */
export function readRequirement(
  { name, nameRange, expression }: Attribute,
  report: Report,
): ProviderRequirement {
  checkLocalName(name, nameRange, report);
  const implied = impliedRequirement(name, nameRange);
  if (expression.kind === 'null') {
    report.error(
      'Invalid required_providers object',
      'Expected an object with source and version.',
      expression.range,
    );
  }
  if (expression.kind !== 'object') {
    return { ...implied, constraints: report.attempt(() => readConstraints(expression)) ?? [] };
  }
  const settings = new Map<string, Expression>();
  for (const { key, value } of expression.items) {
    const setting = literalKey(key) ?? '';
    settings.set(setting, value);
    if (REQUIREMENT_KEYS.includes(setting)) continue;
    const hint = didYouMean(setting, REQUIREMENT_KEYS) || ' Other settings go in a provider block.';
    report.error(
      'Invalid required_providers object',
      `Expected one of ${REQUIREMENT_KEYS.join(', ')}.${hint}`,
      key.range,
    );
  }
  const [source, version, aliases] = REQUIREMENT_KEYS.map((key) => settings.get(key));
  const versionIsText = version && report.attempt(() => stringOf(version, 'version')) !== undefined;
  return {
    address: (source && report.attempt(() => readSource(source))) ?? implied.address,
    constraints: (versionIsText && report.attempt(() => readConstraints(version))) || [],
    configurationAliases: readAliases(aliases, name, report),
    range: nameRange,
  };
}
