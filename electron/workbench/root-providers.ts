import type { ProviderBinary } from '../catalog/binary.ts';
import {
  BUILTIN_PROVIDER,
  formatProviderAddress,
  type ProviderAddress,
  sameProvider,
} from '../common/addresses/provider.ts';
import type { ProviderSchema } from '../common/schema/schema.ts';
import type { Diagnostic } from '../common/values/diagnostics.ts';
import type { LoadedBinary } from './pooled-binary.ts';
import type { Snapshot } from './snapshots.ts';

export interface ProjectProvider {
  /** Its local name. */
  readonly name: string;
  readonly address: ProviderAddress;
  readonly binary?: ProviderBinary;
  readonly schema?: ProviderSchema;
  readonly loaded?: LoadedBinary;
  readonly protocol?: 5 | 6;
  readonly running: boolean;
  readonly blocked?: boolean;
  readonly problems: readonly Diagnostic[];
}

export function rootProviders({ files, providers: resolved }: Snapshot): ProjectProvider[] {
  return [...files.configuration.root.requiredProviders]
    .filter(([, { address }]) => !sameProvider(address, BUILTIN_PROVIDER))
    .map(([name, { address }]) => {
      const { binary, loaded, blocked, problems = [] } = resolved.get(formatProviderAddress(address)) ?? {};
      const { schema, protocol } = loaded ?? {};
      return {
        name,
        address: binary?.address ?? address,
        binary,
        schema,
        loaded,
        protocol,
        running: loaded?.isRunning() ?? false,
        blocked,
        problems,
      };
    });
}
