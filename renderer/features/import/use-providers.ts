import { useMemo } from 'react';
import type { ImportProviderView } from '../../../electron/common/contract/imports.ts';
import { impliedProviderName } from '../../../electron/common/forms/outline.ts';
import { call } from '../../stores/bridge.ts';
import { useDocuments } from '../../stores/documents.ts';
import { useEntry, useSchemaBasis } from '../../stores/schemas.ts';
import { type Loaded, useLoaded } from '../../stores/use-loaded.ts';
import type { IdentitySchema } from '../../../electron/common/schema/schema.ts';

/** From their schemas, which configures none of them. */
export function useImportProviders(): Loaded<readonly ImportProviderView[]> {
  return useLoaded(useSchemaBasis(), () => call('importProviders'));
}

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

export function useIdentitySchema(type: string, provider: string | undefined): IdentitySchema | undefined {
  const name = localName(provider ?? '') || impliedProviderName(type);
  const entry = useEntry({ provider: name, kind: 'resource', type }).value?.entry;
  return entry && 'identity' in entry ? entry.identity : undefined;
}

/** The members without which an identity names no object. */
export function requiredMembers(identity: IdentitySchema | undefined): string[] {
  return [...(identity?.attributes ?? [])]
    .filter(([, member]) => member.requiredForImport)
    .map(([name]) => name);
}
