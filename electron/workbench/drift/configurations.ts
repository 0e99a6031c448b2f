import {
  formatProviderAddress,
  formatProviderConfigAddress,
  type ProviderConfigAddress,
} from '../../common/addresses/provider.ts';
import type { StoredObject } from '../../state/model.ts';

/** A provider configuration that a state names. */
export interface Configuration {
  /** `aws`, `aws.west` or `module.network.aws`. Where providers share a type, their addresses stand for it. */
  readonly name: string;
  readonly address: ProviderConfigAddress;
  /** It has no alias and stands in no module. */
  readonly isDefault: boolean;
  /** The managed ones. Data sources cannot be read without their arguments. */
  readonly objects: readonly StoredObject[];
}

export function configurationsOf(objects: readonly StoredObject[]): Configuration[] {
  const found = new Map<string, { address: ProviderConfigAddress; objects: StoredObject[] }>();
  for (const object of objects) {
    const id = formatProviderConfigAddress(object.provider);
    const entry = found.get(id) ?? { address: object.provider, objects: [] };
    found.set(id, entry);
    if (object.address.mode === 'managed') entry.objects.push(object);
  }
  const providers = [...found.values()].map(({ address }) => address.provider);
  const nameOf = ({ module, provider, alias }: ProviderConfigAddress): string => {
    const full = formatProviderAddress(provider);
    const isShared = providers.some(
      (other) => other.type === provider.type && formatProviderAddress(other) !== full,
    );
    const steps = module.map((name) => `module.${name}`);
    return [...steps, isShared ? full : provider.type, ...(alias ? [alias] : [])].join('.');
  };
  return [...found.values()]
    .map((entry) => ({
      ...entry,
      name: nameOf(entry.address),
      isDefault: entry.address.alias === undefined && entry.address.module.length === 0,
    }))
    .sort((a, b) => a.address.module.length - b.address.module.length || (a.name < b.name ? -1 : 1));
}
