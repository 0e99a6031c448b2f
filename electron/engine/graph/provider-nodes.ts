import {
  formatProviderAddress,
  formatProviderConfigAddress,
  type ProviderAddress,
  type ProviderConfigAddress,
  sameProvider,
} from '../../common/addresses/provider.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { formatProviderName, type ProviderName } from '../../language/config/model.ts';
import type { AvailableProvider, ProviderLookup } from '../providers.ts';
import { type ModuleSite, type ProviderNode, siteAt } from './nodes.ts';

/** Decides which provider configuration a block uses, following what modules pass down and inherit. */
export class ProviderNodes {
  private readonly nodes = new Map<string, ProviderNode>();
  private readonly lookup: ProviderLookup;
  private readonly onAdded: (node: ProviderNode) => void;

  constructor(lookup: ProviderLookup, onAdded: (node: ProviderNode) => void) {
    this.lookup = lookup;
    this.onAdded = onAdded;
  }

  named(site: ModuleSite, name: string): AvailableProvider {
    const requirement = site.module.requiredProviders.get(name);
    if (!requirement)
      fail('Unknown provider', `No provider named "${name}" is in this module's required_providers.`);
    return this.lookup(requirement.address);
  }

  forName(site: ModuleSite, { name, alias }: ProviderName): ProviderNode {
    const node = this.find(site, this.named(site, name), alias);
    if (node) return node;
    const remedy = site.caller
      ? 'Pass one in the "providers" of the module call.'
      : 'Add a provider block with that alias.';
    return fail(
      'Provider configuration not present',
      `There is no configuration "${formatProviderName({ name, alias })}". ${remedy}`,
    );
  }

  forStored(root: ModuleSite, address: ProviderConfigAddress): ProviderNode {
    const site = siteAt(root, address.module);
    const node = site && this.find(site, this.lookup(address.provider), address.alias);
    if (node?.site === site && node) return node;
    return fail(
      'Provider configuration not present',
      `The object was made with ${formatProviderConfigAddress(address)}, which is no longer in the configuration. ` +
        'Put that provider block back until the object is destroyed.',
    );
  }

  private localNames({ module }: ModuleSite, address: ProviderAddress): string[] {
    const matches = (written: ProviderAddress): boolean => {
      try {
        return written.type === address.type && sameProvider(this.lookup(written).address, address);
      } catch (error) {
        if (error instanceof DiagnosticError) return false;
        throw error;
      }
    };
    return [...module.requiredProviders]
      .filter(([, required]) => matches(required.address))
      .map(([name]) => name);
  }

  private find(
    site: ModuleSite,
    provider: AvailableProvider,
    alias: string | undefined,
  ): ProviderNode | undefined {
    const address = { module: site.path, provider: provider.address, ...(alias !== undefined && { alias }) };
    const id = formatProviderConfigAddress(address);
    const known = this.nodes.get(id);
    if (known) return known;

    const names = this.localNames(site, provider.address).map((name) => formatProviderName({ name, alias }));
    const block = names.map((name) => site.module.providers.get(name)).find((found) => found !== undefined);
    const { caller } = site;
    const passed = names.map((name) => caller?.call.providers.get(name)).find((found) => found !== undefined);
    if (caller && passed && !block) {
      const node = this.forName(caller.site, passed);
      if (sameProvider(node.address.provider, provider.address)) return node;
      const [given, wanted] = [node.address.provider, provider.address].map(formatProviderAddress);
      fail('Provider type mismatch', `The module is passed ${given} where it needs ${wanted}.`, {
        range: caller.call.range,
      });
    }
    if (!block && alias !== undefined) return undefined;
    if (caller && !block) return this.find(caller.site, provider, alias);

    const node: ProviderNode = {
      kind: 'provider',
      id,
      site,
      address,
      provider,
      name: names[0] ?? provider.address.type,
      block,
    };
    this.nodes.set(id, node);
    this.onAdded(node);
    return node;
  }
}
