import type { Diagnostic } from './error.ts';
import type { FunctionSchema, IdentitySchema, ProviderSchema, ServerCapabilities } from './schema-types.ts';
import type { AttributePath, Attributes, Input, InputAttributes, Value } from './values.ts';

export interface CallOptions {
  /** Abandons the call, which rejects with the signal's reason. To keep an apply's result, use `stopProvider`. */
  signal?: AbortSignal;
}

export interface OpenProviderOptions {
  /** Where the provider resolves relative paths. The current folder by default. */
  cwd?: string;
  /** The provider's whole environment. `process.env` by default. */
  env?: Record<string, string | undefined>;
  /** Cancels the start only. */
  signal?: AbortSignal;
  /** How long to wait for the handshake, and again for the schema. 30,000 by default. */
  startTimeoutMs?: number;
}

export interface WithDiagnostics {
  /** Only warnings, except from the `validate` calls: any other call rejects if there is an error. */
  diagnostics: Diagnostic[];
}

type Call<Request, Fields = unknown> = (
  request: Request,
  options?: CallOptions,
) => Promise<Fields & WithDiagnostics>;
type Query<Fields> = (options?: CallOptions) => Promise<Fields & WithDiagnostics>;

/** The call starts with the loop, and leaving the loop cancels it. */
type Stream<Request, Event> = (request: Request, options?: CallOptions) => AsyncIterable<Event>;

interface WithCapabilities {
  clientCapabilities?: {
    /** Lets the provider put off its answer: see `deferred`. False by default. */
    deferralAllowed?: boolean;
    /** True by default. */
    writeOnlyAttributesAllowed?: boolean;
  };
}

export interface Deferrable {
  /** The provider cannot answer yet, and the rest of the response is only its best guess. Ask again later. */
  deferred?: {
    reason: 'unknown' | 'resource-config-unknown' | 'provider-config-unknown' | 'absent-prerequisite';
  };
}

/** A call whose answer may be put off, if the request allows that. */
type DeferrableCall<Request, Fields = unknown> = Call<Request & WithCapabilities, Fields & Deferrable>;

type State = InputAttributes | null;

interface Configured {
  /** Arguments and blocks that are left out are null and empty. */
  config?: InputAttributes;
}

interface Typed {
  typeName: string;
}

interface WithMeta {
  providerMeta?: InputAttributes;
}

/** Attributes as a state file holds them: the text of `attributes`, or `attributes_flat`. */
export type RawState = { json: string } | { flatmap: Record<string, string> };

export type ImportRequest = Typed &
  ({ id: string; identity?: never } | { identity: InputAttributes; id?: never });

export interface ImportedObject extends Typed {
  state: Attributes;
  private: Uint8Array;
  identity: Attributes | null;
}

export interface ResourceCalls {
  validateResourceConfig: Call<Typed & Configured & WithCapabilities>;
  upgradeResourceState: Call<
    Typed & { version: number; rawState: RawState },
    { upgradedState: Attributes | null }
  >;
  upgradeResourceIdentity: Call<
    Typed & { version: number; rawIdentity: { json: string } },
    { upgradedIdentity: Attributes | null }
  >;
  /** `newState` is null if the object is gone. */
  readResource: DeferrableCall<
    Typed & WithMeta & { currentState: InputAttributes; private?: Uint8Array; currentIdentity?: State },
    { newState: Attributes | null; private: Uint8Array; newIdentity: Attributes | null }
  >;
  planResourceChange: DeferrableCall<
    Typed &
      WithMeta & {
        /** Null plans a destroy. */
        config?: State;
        /** Left out, the plan is for a new object. */
        priorState?: State;
        priorPrivate?: Uint8Array;
        priorIdentity?: State;
        /** Left out, it is worked out from `config` and `priorState`, as the CLIs do. */
        proposedNewState?: State;
      },
    {
      plannedState: Attributes | null;
      plannedPrivate: Uint8Array;
      plannedIdentity: Attributes | null;
      /** As the provider gave them: they count only for an existing object, and where the value changes. */
      requiresReplace: AttributePath[];
      legacyTypeSystem: boolean;
    }
  >;
  /** Takes the request of the plan call, with its response spread over it. A deferred plan is refused. */
  applyResourceChange: Call<
    Typed &
      Deferrable &
      WithMeta & {
        config?: State;
        priorState?: State;
        /** Null destroys the object. */
        plannedState: State;
        plannedPrivate?: Uint8Array;
        plannedIdentity?: State;
      },
    {
      newState: Attributes | null;
      private: Uint8Array;
      newIdentity: Attributes | null;
      legacyTypeSystem: boolean;
    }
  >;
  /** Gives stubs, which `readResource` fills in. */
  importResourceState: DeferrableCall<ImportRequest, { importedResources: ImportedObject[] }>;
  /** Imports one object and reads it. Rejects if it does not exist. */
  importObject: Call<ImportRequest & WithMeta, ImportedObject>;
  moveResourceState: Call<
    {
      sourceProviderAddress: string;
      sourceTypeName: string;
      sourceSchemaVersion: number;
      sourceState: RawState;
      sourcePrivate?: Uint8Array;
      sourceIdentity?: { json: string };
      sourceIdentitySchemaVersion?: number;
      targetTypeName: string;
    },
    { targetState: Attributes | null; targetPrivate: Uint8Array; targetIdentity: Attributes | null }
  >;
  generateResourceConfig: Call<Typed & { state: InputAttributes }, { config: Attributes | null }>;
}

export interface ListRequest extends Typed, Configured {
  includeResourceObject?: boolean;
  /** 100 by default. */
  limit?: number;
}

type Lease = {
  /** Pass the latest one when renewing and closing. */
  private: Uint8Array;
  renewAt?: Date;
};

export interface ReadingCalls {
  validateDataResourceConfig: Call<Typed & Configured>;
  readDataSource: DeferrableCall<Typed & Configured & WithMeta, { state: Attributes | null }>;

  validateEphemeralResourceConfig: Call<Typed & Configured>;
  openEphemeralResource: DeferrableCall<Typed & Configured, Lease & { result: Attributes | null }>;
  renewEphemeralResource: Call<Typed & { private?: Uint8Array }, Lease>;
  closeEphemeralResource: Call<Typed & { private?: Uint8Array }>;

  validateListResourceConfig: Call<ListRequest>;
  /** An event without an identity carries only warnings. */
  listResource: Stream<
    ListRequest,
    WithDiagnostics & { displayName: string; identity: Attributes | null; resourceObject: Attributes | null }
  >;

  callFunction: Call<{ name: string; arguments?: readonly Input[] }, { result: Value }>;
}

interface Action extends Configured {
  actionType: string;
}

export interface ActionCalls {
  validateActionConfig: Call<Action>;
  planAction: DeferrableCall<Action>;
  invokeAction: Stream<
    Action & WithCapabilities,
    { type: 'progress'; message: string } | ({ type: 'completed' } & WithDiagnostics)
  >;
}

interface StoredState extends Typed {
  stateId: string;
}

/** Only providers of protocol 6 have state stores. */
export interface StateStoreCalls {
  validateStateStoreConfig: Call<Typed & Configured>;
  configureStateStore: Call<Typed & Configured & { chunkSize?: number }, { chunkSize: number }>;
  getStates: Call<Typed, { stateIds: string[] }>;
  readStateBytes: Stream<
    StoredState,
    WithDiagnostics & { bytes: Uint8Array; totalLength: number; range?: { start: number; end: number } }
  >;
  /** Takes the whole state, and sends it in chunks. */
  writeStateBytes: Call<StoredState & { bytes: Uint8Array }>;
  lockState: Call<StoredState & { operation: string }, { lockId: string }>;
  unlockState: Call<StoredState & { lockId: string }>;
  deleteState: Call<StoredState>;
}

export interface ConfigureRequest extends Configured, WithCapabilities {
  /** The version that the client claims to be, on which a provider may make features depend. */
  terraformVersion?: string;
}

/** A running provider. Methods and fields have their names in protocol 6, whichever protocol it speaks. */
export interface Provider extends ResourceCalls, ReadingCalls, ActionCalls, StateStoreCalls {
  readonly protocol: 5 | 6;
  readonly pid: number;

  getProviderSchema: Query<ProviderSchema>;
  getResourceIdentitySchemas: Query<{ identitySchemas: Readonly<Record<string, IdentitySchema>> }>;
  getFunctions: Query<{ functions: Readonly<Record<string, FunctionSchema>> }>;
  getMetadata: Query<
    Record<
      | 'resources'
      | 'dataSources'
      | 'ephemeralResources'
      | 'listResources'
      | 'actions'
      | 'stateStores'
      | 'functions',
      string[]
    > & {
      serverCapabilities: ServerCapabilities;
    }
  >;

  validateProviderConfig(request?: Configured, options?: CallOptions): Promise<WithDiagnostics>;
  /** Call it once, before anything but schemas, validation and functions. */
  configureProvider(request?: ConfigureRequest, options?: CallOptions): Promise<WithDiagnostics>;
  /** Interrupts all running calls, which still answer. The provider is then good only for closing. */
  stopProvider(options?: CallOptions): Promise<WithDiagnostics>;

  /** Ends the process, aborting running calls. Until then it keeps Node running. */
  close(): Promise<void>;
}
