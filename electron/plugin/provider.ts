import type { ProviderSchema } from '../common/schema/schema.ts';
import type { Diagnostic } from '../common/values/diagnostics.ts';
import type { Path } from '../common/values/path.ts';
import type { Value } from '../common/values/value.ts';

export interface CallOptions {
  /** Abandons the call and its result. To interrupt an apply and keep the result, use `stop`. */
  readonly signal?: AbortSignal;
  /** What the call is about, for tracing. */
  readonly address?: string;
}

/** A provider reports failure in its answer. A call rejects, with `DiagnosticError`, only if no usable answer came. */
export interface Answer {
  readonly diagnostics: readonly Diagnostic[];
}

export type DeferralReason =
  'unknown' | 'resource-config-unknown' | 'provider-config-unknown' | 'absent-prerequisite';

export interface Deferrable {
  readonly deferred?: DeferralReason;
}

/** A remote object as the provider describes it. The value is null if there is none. */
export interface RemoteObject {
  readonly value: Value;
  /** Opaque, and passed on from each answer to the next call. */
  readonly private: Uint8Array;
  readonly identity?: Value;
}

/** Attributes as state stores them, which only the provider can decode. */
export type RawState = { readonly json: string } | { readonly flatmap: ReadonlyMap<string, string> };

export interface TypedConfig {
  readonly typeName: string;
  readonly config: Value;
}

interface WithMeta {
  readonly providerMeta?: Value;
}

export interface ReadRequest extends WithMeta {
  readonly typeName: string;
  readonly current: RemoteObject;
}

export interface PlanRequest extends TypedConfig, WithMeta {
  readonly prior: RemoteObject;
  readonly proposed: Value;
}

export interface PlanAnswer extends Answer, Deferrable {
  readonly planned: RemoteObject;
  readonly requiresReplace: readonly Path[];
  readonly legacyTypeSystem: boolean;
}

export interface ApplyRequest extends TypedConfig, WithMeta {
  readonly prior: Value;
  readonly planned: RemoteObject;
}

export interface ApplyAnswer extends Answer {
  readonly result: RemoteObject;
  readonly legacyTypeSystem: boolean;
}

export type ImportRequest = { readonly typeName: string } & (
  { readonly id: string } | { readonly identity: Value }
);

export interface ImportAnswer extends Answer, Deferrable {
  readonly imported: readonly (RemoteObject & { readonly typeName: string })[];
}

export interface MoveRequest {
  readonly sourceProvider: string;
  readonly sourceTypeName: string;
  readonly sourceSchemaVersion: number;
  readonly sourceState: RawState;
  readonly sourcePrivate: Uint8Array;
  readonly sourceIdentity?: { readonly version: number; readonly json: string };
  readonly typeName: string;
}

/** The calls that planning and applying need. Values sent must carry no marks. */
export interface LifecycleProvider {
  readonly schema: ProviderSchema;

  validateProviderConfig(request: { readonly config: Value }, options?: CallOptions): Promise<Answer>;
  configure(request: { readonly config: Value }, options?: CallOptions): Promise<Answer>;
  validateResourceConfig(request: TypedConfig, options?: CallOptions): Promise<Answer>;
  validateDataSourceConfig(request: TypedConfig, options?: CallOptions): Promise<Answer>;

  upgradeResourceState(
    request: { readonly typeName: string; readonly version: number; readonly state: RawState },
    options?: CallOptions,
  ): Promise<Answer & { readonly value: Value }>;
  upgradeResourceIdentity(
    request: { readonly typeName: string; readonly version: number; readonly json: string },
    options?: CallOptions,
  ): Promise<Answer & { readonly identity?: Value }>;

  readResource(
    request: ReadRequest,
    options?: CallOptions,
  ): Promise<Answer & Deferrable & { readonly result: RemoteObject }>;
  planResourceChange(request: PlanRequest, options?: CallOptions): Promise<PlanAnswer>;
  applyResourceChange(request: ApplyRequest, options?: CallOptions): Promise<ApplyAnswer>;
  importResourceState(request: ImportRequest, options?: CallOptions): Promise<ImportAnswer>;
  moveResourceState(
    request: MoveRequest,
    options?: CallOptions,
  ): Promise<Answer & { readonly result: RemoteObject }>;
  readDataSource(
    request: TypedConfig & WithMeta,
    options?: CallOptions,
  ): Promise<Answer & Deferrable & { readonly value: Value }>;

  /** Asks the provider to end all its running calls; they still answer. The process is of no use afterwards. */
  stop(): Promise<void>;
}
