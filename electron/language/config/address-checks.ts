import type { ParsedAddress } from '../../common/addresses/resource.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { formatProviderName, type Module } from './model.ts';
import { formatParsedAddress, type ImportBlock } from './refactoring.ts';
import type { Report } from './report.ts';
import { resourceKey } from './resource.ts';

function moduleAt(start: Module, { module: steps }: ParsedAddress): Module | undefined {
  return steps.reduce<Module | undefined>((module, { name }) => module?.calls.get(name)?.module, start);
}

export function checkRemovals(module: Module, report: Report): void {
  for (const { from, range } of module.removals) {
    const holder = moduleAt(module, from);
    if (!holder || (from.instance && !holder.resources.has(resourceKey(from.instance)))) continue;
    const summary = `Removed ${from.instance ? 'resource' : 'module'} block still exists`;
    report.error(summary, `Delete the block that declares ${formatParsedAddress(from)}, or this one.`, range);
  }
}

/** Suggestions cost a pass over all resources each, so only the first few faults get one. */
const MAX_SUGGESTIONS = 20;

export function checkImportTargets(root: Module, imports: readonly ImportBlock[], report: Report): void {
  let missing = 0;
  for (const { address, block, provider, to } of imports) {
    const resources = moduleAt(root, address)?.resources;
    const key = address.instance ? resourceKey(address.instance) : '';
    const target = resources?.get(key);
    if (!target) {
      const hint = missing++ < MAX_SUGGESTIONS ? didYouMean(key, resources?.keys() ?? []) : '';
      report.error('Import target does not exist', `Add a resource block for ${block}.${hint}`, to.range);
    } else if (provider && address.module.length > 0) {
      const detail = 'A resource in a module gets its provider from the module block. Remove this argument.';
      report.error('Invalid import provider argument', detail, provider.range);
    } else if (provider && formatProviderName(provider) !== formatProviderName(target.provider)) {
      const detail = `${block} uses the provider ${formatProviderName(target.provider)}. The two must agree.`;
      report.error('Invalid import provider argument', detail, provider.range);
    }
  }
}
