// What the screen's buttons and its commands both do.
import { parseProviderAddress } from '../../../electron/common/addresses/provider.ts';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { ProviderView } from '../../../electron/common/contract/providers.ts';
import type { TryoutReference } from '../../../electron/common/contract/tryouts.ts';
import { withNewObject } from '../../../electron/common/forms/rewrite.ts';
import { exampleOf, requirementExample } from '../../../electron/common/schema/examples.ts';
import type { ExportFormat } from '../../../electron/common/schema/export-formats.ts';
import { registryPage } from '../../../electron/common/schema/registry-page.ts';
import type { EntryReference } from '../../../electron/common/schema/search/listing-types.ts';
import { call } from '../../stores/bridge.ts';
import { useDocuments, writeFile } from '../../stores/documents.ts';
import { showBlock, type TypeReference, useNavigation } from '../../stores/navigation.ts';
import { copyText, showNotice } from '../../stores/notices.ts';
import { showProviderSettings } from '../../stores/provider-settings.ts';
import { NO_FILTERS, setFilters } from '../../stores/schema-browser.ts';
import { useStoredState } from '../../stores/state.ts';
import { canBeTried } from '../../stores/tryouts.ts';
import { useWorkspace } from '../../stores/workspace.ts';

/** The built-in provider has no view. */
export const viewOf = (provider: string): ProviderView | undefined =>
  useWorkspace.getState().providers?.find(({ name }) => name === provider);

export const hasForm = (reference: EntryReference): reference is TypeReference =>
  ['provider', 'resource', 'data', 'ephemeral'].includes(reference.kind);

export const hasTryout = (reference: EntryReference): reference is TryoutReference =>
  canBeTried(reference) && viewOf(reference.provider) !== undefined;

export function addToWorkspace({ provider, kind, type }: TypeReference): void {
  if (kind === 'provider') showProviderSettings(provider);
  else {
    // A name that state still uses would take over that object.
    const reserved = useStoredState.getState().view?.objects.map(({ block }) => block) ?? [];
    const { file, address } = withNewObject(
      useDocuments.getState().files,
      { provider, kind, type },
      reserved,
    );
    writeFile(file);
    showBlock(address, []);
  }
  useNavigation.setState({ typeQuery: '' });
}

export async function copyExample(reference: EntryReference): Promise<void> {
  const { entry } = await call('schemaEntry', reference);
  await copyText(exampleOf(reference.provider, entry), 'the minimal block');
}

export async function copyRequirement(provider: string): Promise<void> {
  const view = viewOf(provider);
  if (view)
    await copyText(requirementExample(provider, view.source, view.version), 'the required_providers entry');
}

export function registryPageOf(provider: string, reference?: EntryReference): string | undefined {
  const view = viewOf(provider);
  const address = view && parseProviderAddress(view.source);
  return (
    address &&
    registryPage(address, view.version, reference && { kind: reference.kind, name: reference.type })
  );
}

export async function openRegistryPage(provider: string, reference?: EntryReference): Promise<void> {
  const page = registryPageOf(provider, reference);
  if (page !== undefined) await call('openLink', page);
}

/** The whole provider, unless a type is given. */
export async function exportAs(
  format: ExportFormat,
  provider: string,
  reference?: EntryReference,
): Promise<void> {
  const only = reference && { kind: reference.kind, name: reference.type };
  const file = await call('exportSchema', { provider, only, format });
  if (file !== undefined) showNotice(`Exported ${reference?.type ?? provider} to ${file}`);
}

export async function reloadSchemas(): Promise<void> {
  showNotice('Reloading schemas…');
  await call('reloadSchemas');
  showNotice('Schemas reloaded');
}

export async function clearCache(): Promise<void> {
  const { schemas, bytes } = await call('clearSchemaCache');
  showNotice(`Removed ${countOf(schemas, 'cached schema')} (${(bytes / 1e6).toFixed(1)} MB)`);
}

export function findTypesWith(attribute: string): void {
  setFilters(NO_FILTERS);
  useNavigation.setState({ typeQuery: `which types have ${attribute}?` });
}

export function listService(provider: string, name: string): void {
  setFilters({ ...NO_FILTERS, service: { provider, name } });
  useNavigation.setState({ typeQuery: '' });
}
