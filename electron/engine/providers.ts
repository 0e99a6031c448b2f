import type { ProviderAddress } from '../common/addresses/provider.ts';
import type { ProviderSchema } from '../common/schema/schema.ts';
import type { LifecycleProvider, Provider } from '../plugin/provider.ts';
import type { Secrets } from '../plugin/secrets.ts';

export type EngineProvider = LifecycleProvider &
  Pick<
    Provider,
    | 'validateEphemeralResourceConfig'
    | 'openEphemeralResource'
    | 'renewEphemeralResource'
    | 'closeEphemeralResource'
    | 'callFunction'
    | 'close'
  > &
  Partial<Pick<Provider, 'alive'>>;

/** A provider whose binary was found and whose schema is known. */
export interface AvailableProvider {
  /** With its host. */
  readonly address: ProviderAddress;
  readonly schema: ProviderSchema;
  /** Differs between builds of the binary. */
  readonly stamp?: string;
  /** What its calls, logs and diagnostics are masked by. Marks don't cross the wire, so they must be told here. */
  readonly secrets?: Secrets;
  /** A process shared by all, for validation and functions. It must not be configured or closed. */
  unconfigured(): Promise<EngineProvider>;
  /** A process of the caller's own, to configure once and then close. */
  start(): Promise<EngineProvider>;
}

/** Takes an address as the configuration or the state has it. Throws `DiagnosticError` if there is no such provider. */
export type ProviderLookup = (address: ProviderAddress) => AvailableProvider;
