import type { Block, Body, Expression } from '../../common/syntax/ast.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { asNativeExpression } from './body.ts';
import { attributesOf, Content, evaluable } from './content.ts';
import type { ProviderRequirement } from './model.ts';
import { checkLocalName, readRequirement } from './providers.ts';
import type { Report } from './report.ts';
import { refuse } from './unsupported.ts';
import { constraintText, LANGUAGE_VERSION, meetsBounds, parseBounds } from './version-constraint.ts';

const TERRAFORM = {
  attributes: ['required_version', 'experiments', 'language'],
  blocks: {
    required_providers: [],
    provider_meta: ['provider'],
    backend: ['type'],
    cloud: [],
    state_store: ['type'],
    encryption: [],
  },
};
const STORAGE = ['backend', 'cloud', 'state_store'];

/** What a module's `terraform` blocks say together. */
export interface Settings {
  readonly requiredProviders: ReadonlyMap<string, ProviderRequirement>;
  readonly providerMeta: ReadonlyMap<string, Body>;
  /** The blocks that say where the state is kept. More than one is a mistake. */
  readonly storage: readonly Block[];
  readonly encryption: readonly Block[];
}

function checkRequiredVersion(expression: Expression): void {
  const text = constraintText(expression);
  const bounds = text === undefined ? [] : parseBounds(text, expression);
  const { range } = expression;
  if (bounds.some(({ prerelease }) => prerelease)) {
    fail('Invalid version constraint', 'required_version cannot name a prerelease.', { range });
  }
  if (meetsBounds(LANGUAGE_VERSION, bounds)) return;
  const detail = `Provider Workbench follows the language of OpenTofu ${LANGUAGE_VERSION}, which "${text}" rules out. Widen the constraint, or use a CLI that meets it.`;
  fail('Unsupported language version', detail, { range });
}

function checkEdition(content: Content, report: Report): void {
  const experiments = content.raw('experiments');
  if (experiments) refuse(report, 'experiments', experiments.range);
  const written = content.raw('language');
  const edition = written && asNativeExpression(written);
  if (edition && (edition.kind !== 'variable' || edition.name !== 'TF2021')) {
    report.error(
      'Unsupported language edition',
      'The only edition is TF2021, without quotes.',
      edition.range,
    );
  }
}

/** `overrides` holds the `terraform` blocks of each override file. */
export function readSettings(
  blocks: readonly Block[],
  overrides: readonly (readonly Block[])[],
  report: Report,
): Settings {
  const layers = [blocks, ...overrides].map((layer) =>
    layer.map(({ body }) => new Content(body, TERRAFORM, report)),
  );
  const lastStated = <Item>(read: (content: Content) => readonly Item[]): Item[] =>
    layers.map((layer) => layer.flatMap(read)).findLast((items) => items.length > 0) ?? [];
  const [primary = []] = layers;
  const all = layers.flat();

  for (const content of all) checkEdition(content, report);
  for (const version of lastStated((content) =>
    [content.raw('required_version')].filter((found) => !!found),
  )) {
    report.attempt(() => checkRequiredVersion(version));
  }
  for (const { headerRange } of primary.flatMap((content) => content.all('required_providers')).slice(1)) {
    report.error('Duplicate required_providers block', 'A module has only one. Merge them.', headerRange);
  }
  const requirements = all
    .flatMap((content) => content.all('required_providers'))
    .flatMap(({ body }) => attributesOf(body, report));
  const meta = new Map<string, Block>();
  for (const block of primary.flatMap((content) => content.all('provider_meta'))) {
    const name = block.labels[0]?.value ?? '';
    checkLocalName(name, block.headerRange, report);
    for (const { expression } of attributesOf(block.body, report)) {
      report.attempt(() => evaluateConstant(expression, 'an argument of provider_meta'));
    }
    report.declare(meta, 'provider_meta block', name, block);
  }
  return {
    requiredProviders: new Map(requirements.map((entry) => [entry.name, readRequirement(entry, report)])),
    providerMeta: new Map([...meta].map(([name, { body }]) => [name, evaluable(body, report)])),
    storage: lastStated((content) => content.all(...STORAGE)),
    encryption: all.flatMap((content) => content.all('encryption')),
  };
}
