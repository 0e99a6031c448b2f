import type { ProviderBinary } from '../../catalog/binary.ts';
import { rememberBinary } from '../../catalog/remembered.ts';
import { parseProviderAddress, type ProviderAddress, sameProvider } from '../../common/addresses/provider.ts';
import { withRequirement } from '../../common/forms/requirements.ts';
import { DiagnosticError, fail, hasErrors } from '../../common/values/diagnostics.ts';
import { loadConfiguration, type LoadOptions } from '../../language/config/load.ts';
import { openState } from '../../state/store.ts';
import type { Documents } from '../../workspace/documents.ts';

/** Gives a provider another source address in the configuration and in state, and keeps its binary. */
export async function changeProviderSource(
  options: LoadOptions,
  documents: Documents,
  provider: { name: string; address: ProviderAddress; binary?: ProviderBinary },
  source: string,
): Promise<void> {
  const written =
    parseProviderAddress(source.trim()) ??
    fail(`"${source}" is not a source address`, 'Write HOST/NAMESPACE/TYPE, or NAMESPACE/TYPE.');
  const old = provider.binary?.address ?? provider.address;
  const address = { ...written, host: written.host || old.host };
  const { configuration, stateProblems } = await loadConfiguration(options);
  if (hasErrors(stateProblems)) throw new DiagnosticError(stateProblems);
  // Opened first: if the state is locked or unreadable, nothing changes.
  const store = await openState(configuration.statePath, { operation: 'edit' });
  try {
    await documents.change((files) => withRequirement(files, provider.name, address));
    if (provider.binary) await rememberBinary(options, { ...provider.binary, address });
    if (!sameProvider(old, address))
      await store.commit([{ kind: 'replace-provider', from: old, to: address }]);
  } finally {
    await store.close();
  }
}
