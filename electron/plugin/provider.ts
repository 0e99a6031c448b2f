import type {
  FunctionSchema,
  ProviderSchema,
  SchemaKind,
  ServerCapabilities,
} from '../common/schema/schema.ts';
import type { Diagnostic } from '../common/values/diagnostics.ts';
import type { Path } from '../common/values/path.ts';
import type { Value } from '../common/values/value.ts';
import type { IndexedSchema } from './schema-tables.ts';

export interface CallOptions {
  /** Abandons the call and its result. To interrupt an apply and keep the result, use `stop`. */
  readonly signal?: AbortSignal;
  /** What the call is about, for tracing. */
  readonly address?: string;
  /** What to tell the provider, in the calls that carry capabilities. Write-only values and no deferrals by default. */
  readonly capabilities?: ClientCapabilities;
}

export interface ClientCapabilities {
  readonly deferralAllowed?: boolean;
  readonly writeOnlyAttributesAllowed?: boolean;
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
  configure(
    request: { readonly config: Value; readonly terraformVersion?: string },
    options?: CallOptions,
  ): Promise<Answer>;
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

export interface Metadata extends Answer {
  readonly capabilities: ServerCapabilities;
  readonly types: Readonly<Record<SchemaKind, readonly string[]>>;
  readonly functions: readonly string[];
}

export interface FunctionAnswer {
  /** Null if there is an error. */
  readonly value: Value;
  /** `argument` counts from zero. */
  readonly error?: { readonly text: string; readonly argument?: number };
}

export interface Lease extends Answer {
  /** Pass the latest one to the next renewal, and when closing. */
  readonly private: Uint8Array;
  readonly renewAt?: Date;
}

export interface LeaseRequest {
  readonly typeName: string;
  readonly private: Uint8Array;
}

export interface ListRequest extends TypedConfig {
  readonly includeResource: boolean;
  /** Positive. The listing ends there, whatever the provider does. */
  readonly limit: number;
}

/** An object that was found or, if there is no identity, only diagnostics. */
export interface ListEvent extends Answer {
  readonly displayName: string;
  readonly identity?: Value;
  /** Of the managed resource's schema. */
  readonly value?: Value;
}

export type ActionEvent =
  { readonly kind: 'progress'; readonly message: string } | ({ readonly kind: 'completed' } & Answer);

export interface StoredState {
  /** The type of the state store. */
  readonly typeName: string;
  readonly stateId: string;
}

export interface StateChunk extends Answer {
  readonly bytes: Uint8Array;
  readonly totalLength: number;
  /** As the provider gave it. */
  readonly range?: { readonly start: number; readonly end: number };
}

type Call<Request, Result = Answer> = (request: Request, options?: CallOptions) => Promise<Result>;

/** The call starts with the iteration, and leaving the loop cancels it. */
type StreamingCall<Request, Event> = (request: Request, options?: CallOptions) => AsyncIterable<Event>;

type Nothing = Readonly<Record<string, never>>;

export type LifecycleCalls = Omit<LifecycleProvider, 'schema' | 'stop'>;

export interface FunctionCalls {
  getFunctions: Call<Nothing, Answer & { readonly functions: ReadonlyMap<string, FunctionSchema> }>;
  /** Converts the arguments. An unknown one that the function cannot take gives an unknown result. */
  callFunction: Call<{ readonly name: string; readonly args: readonly Value[] }, FunctionAnswer>;
}

export interface EphemeralCalls {
  validateEphemeralResourceConfig: Call<TypedConfig>;
  openEphemeralResource: Call<TypedConfig, Lease & Deferrable & { readonly value: Value }>;
  renewEphemeralResource: Call<LeaseRequest, Lease>;
  closeEphemeralResource: Call<LeaseRequest>;
}

export interface DiscoveryCalls {
  getMetadata: Call<Nothing, Metadata>;
  validateListResourceConfig: Call<ListRequest>;
  listResource: StreamingCall<ListRequest, ListEvent>;
  generateResourceConfig: Call<
    { readonly typeName: string; readonly state: Value },
    Answer & { readonly config: Value }
  >;
}

export interface ActionCalls {
  validateActionConfig: Call<TypedConfig>;
  planAction: Call<TypedConfig, Answer & Deferrable>;
  /** The last event is always the completion. */
  invokeAction: StreamingCall<TypedConfig, ActionEvent>;
}

/** Protocol 6 only. */
export interface StateStoreCalls {
  validateStateStoreConfig: Call<TypedConfig>;
  configureStateStore: Call<
    TypedConfig & { readonly chunkSize?: number },
    Answer & { readonly chunkSize: number }
  >;
  getStates: Call<{ readonly typeName: string }, Answer & { readonly stateIds: readonly string[] }>;
  readStateBytes: StreamingCall<StoredState, StateChunk>;
  /** Sends chunks of the size that configuring settled on. */
  writeStateBytes: Call<StoredState & { readonly bytes: Uint8Array }>;
  lockState: Call<StoredState & { readonly operation: string }, Answer & { readonly lockId: string }>;
  unlockState: Call<StoredState & { readonly lockId: string }>;
  deleteState: Call<StoredState>;
}

/** Every call but those for schemas, which are made once, at the start. */
export interface ProviderCalls
  extends LifecycleCalls, FunctionCalls, EphemeralCalls, DiscoveryCalls, ActionCalls, StateStoreCalls {
  /** As `stop`, for those who want to know whether it worked. */
  stopProvider: Call<Nothing>;
}

/** A running provider process, of either protocol. */
export interface Provider extends LifecycleProvider, ProviderCalls {
  readonly schema: IndexedSchema;
  readonly protocol: 5 | 6;
  readonly pid: number;
  /** False once it has exited, or has been stopped or closed. */
  readonly alive: boolean;
  /** Settles when the process has ended and its socket is gone. */
  readonly exited: Promise<void>;
  /** Ends the process, aborting running calls. Never rejects, and may be repeated. */
  close(): Promise<void>;
}
