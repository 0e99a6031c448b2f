import { createContext, use, useMemo } from 'react';
import type { ImportProviderView } from '../../../electron/common/contract/imports.ts';
import { call } from '../../stores/bridge.ts';
import { useDocuments } from '../../stores/documents.ts';
import { useSchemaBasis } from '../../stores/schemas.ts';
import { type Loaded, useLoaded } from '../../stores/use-loaded.ts';

export const ProvidersContext = createContext<Loaded<readonly ImportProviderView[]>>({});

/** From their schemas, which configures none of them. */
export function useLoadedProviders(): Loaded<readonly ImportProviderView[]> {
  return useLoaded(useSchemaBasis(), () => call('importProviders'));
}

export const useImportProviders = (): Loaded<readonly ImportProviderView[]> => use(ProvidersContext);

export const localName = (configuration: string): string => configuration.split('.')[0] ?? '';

/** The provider configurations that have an alias: `aws.west`. */
export function useAliases(): readonly string[] {
  const outline = useDocuments((documents) => documents.outline);
  return useMemo(
    () =>
      outline
        .filter(({ block }) => block.type === 'provider')
        .map(({ address }) => address.slice('provider.'.length))
        .filter((name) => name.includes('.')),
    [outline],
  );
}

/** The members without which a type's identity names no object. Undefined if it has no identity. */
export function useRequiredMembers(type: string): readonly string[] | undefined {
  return useImportProviders()
    .value?.find(({ identities }) => identities.has(type))
    ?.identities.get(type);
}
