import { formatProviderAddress, type ProviderAddress } from '../../common/addresses/provider.ts';
import type { Attribute } from '../../common/syntax/ast.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import type { Declarations } from './declarations.ts';
import { formatProviderName } from './model.ts';
import type { CallBlock } from './module-call.ts';
import { impliedRequirement, type ProviderUse } from './providers.ts';
import { placeOf, type Report } from './report.ts';

/** The call's arguments that are variables of the module. */
export function checkArguments(
  call: CallBlock,
  { variables }: Declarations,
  report: Report,
): Map<string, Attribute> {
  for (const { name, nameRange } of call.arguments.values()) {
    const variable = variables.get(name);
    if (!variable) {
      const detail = `The module has no variable named "${name}".${didYouMean(name, variables.keys())}`;
      report.error('Unsupported argument', detail, nameRange);
    } else if (variable.deprecated)
      report.warn(`The variable "${name}" is deprecated`, variable.deprecated, nameRange);
  }
  for (const { name, default: fallback } of variables.values()) {
    if (fallback || call.arguments.has(name)) continue;
    report.error('Missing required argument', `The module's variable "${name}" has no default.`, call.range);
  }
  return new Map([...call.arguments].filter(([name]) => variables.has(name)));
}

/** A source without a host gets one later, from whichever registry's binary is found. */
const mayBeSame = (a: ProviderAddress, b: ProviderAddress): boolean =>
  a.namespace === b.namespace && a.type === b.type && (a.host === b.host || !a.host || !b.host);

export function checkPassedProviders(
  call: CallBlock,
  caller: Declarations,
  child: Declarations,
  report: Report,
): void {
  const addressIn = ({ requiredProviders }: Declarations, { name, range }: ProviderUse): ProviderAddress =>
    (requiredProviders.get(name) ?? impliedRequirement(name, range)).address;
  for (const [key, { inChild, inCaller, range }] of call.passed) {
    const own = child.providers.get(key);
    if (own && !child.placeholders.has(key)) {
      const detail = `The module configures ${key} itself, at ${placeOf(own.range)}.`;
      report.error('Cannot override provider configuration', detail, range);
    }
    const aliases = child.requiredProviders.get(inChild.name)?.configurationAliases ?? [];
    if (inChild.alias !== undefined && !own && !aliases.includes(inChild.alias)) {
      const detail = `The module does not ask for ${key}. Add it to configuration_aliases in its required_providers.`;
      report.error('Reference to undefined provider', detail, range);
    }
    const [wanted, given] = [addressIn(child, inChild), addressIn(caller, inCaller)];
    if (mayBeSame(wanted, given)) continue;
    const detail = `In the module, "${inChild.name}" is ${formatProviderAddress(wanted)}, but this passes ${formatProviderAddress(given)}. Make their required_providers agree.`;
    report.error('Provider type mismatch', detail, range);
  }
  for (const [name, { configurationAliases }] of child.requiredProviders) {
    for (const key of configurationAliases.map((alias) => formatProviderName({ name, alias }))) {
      if (call.passed.has(key) || (child.providers.has(key) && !child.placeholders.has(key))) continue;
      const detail = `The module needs ${key}. Pass it in the "providers" argument.`;
      report.error('Missing required provider configuration', detail, call.range);
    }
  }
}

/** `restricted` is the nearest call above the module that has count, for_each, enabled or depends_on. */
export function checkOwnProviders(module: Declarations, restricted: CallBlock, report: Report): void {
  const [, own] = [...module.providers].find(([key]) => !module.placeholders.has(key)) ?? [];
  if (!own) return;
  const detail = `The provider block at ${placeOf(own.range)} cannot be in a module that is called this way. Move it to the root module and pass it in the "providers" argument.`;
  report.error(
    'Module is incompatible with count, for_each, enabled and depends_on',
    detail,
    restricted.range,
  );
}

/** A configuration with an alias is never inherited: it is in the module, or passed to it. */
export function checkAliases(module: Declarations, call: CallBlock | undefined, report: Report): void {
  const available = new Set([...module.providers.keys(), ...(call?.passed.keys() ?? [])]);
  const uses = [
    ...[...module.resources.values()].map(({ provider, range }) => ({ ...provider, range })),
    ...[...module.calls.values()].flatMap(({ passed }) =>
      [...passed.values()].map(({ inCaller }) => inCaller),
    ),
  ];
  for (const use of uses) {
    const key = formatProviderName(use);
    if (use.alias === undefined || available.has(key)) continue;
    const detail = `No provider block declares ${key}${call ? ', and the caller does not pass it' : ''}.`;
    report.error('Provider configuration not present', detail + didYouMean(key, available), use.range);
  }
}
