// A provider's calls, checked against the declarations that `pwb schema --format typescript` writes.
import type { WithDiagnostics, CallOptions, ConfigureRequest, Provider } from './provider-types.ts';
import type { Input, Numeric, unknown, Value } from './values.ts';

/** Each table is by type name. An entry has a `config`, and where they apply a `state` and an `identity`. */
export interface ProviderTypes {
  provider: object;
  resources: object;
  dataSources: object;
  ephemeralResources: object;
  listResources: object;
  actions: object;
  /** An entry has `arguments` and a `result`. */
  functions: object;
}

type Scalar = null | boolean | string | Numeric;

type GivenParts<Shape> = { readonly [Key in keyof Shape]: Given<Shape[Key]> };

type GivenWhole<Shape> = Shape extends Scalar | undefined
  ? Shape
  : Shape extends readonly (infer Item)[]
    ? GivenParts<Shape> | ReadonlySet<Given<Item>>
    : string extends keyof Shape
      ? GivenParts<Shape> | ReadonlyMap<string, Given<Shape[keyof Shape]>>
      : GivenParts<Shape>;

/** What may be passed for a declared shape: any part of it may be `unknown`. */
export type Given<Shape> = [Value] extends [Shape] ? Input : GivenWhole<Shape> | symbol;

type PlannedPart<Shape> = [Value] extends [Shape] ? Value : Planned<Shape> | typeof unknown;

/** A declared shape as a plan has it: any part of it may be `unknown`. */
export type Planned<Shape> = Shape extends Scalar ? Shape : { [Key in keyof Shape]: PlannedPart<Shape[Key]> };

type Field<Entry, Name extends string> = Entry extends { [Key in Name]: infer Shape } ? Shape : never;
type Config<Entry> = GivenParts<Field<Entry, 'config'>>;
type State<Entry> = Field<Entry, 'state'>;
type Identity<Entry> = Field<Entry, 'identity'>;
type GivenState<Entry> = Partial<GivenParts<State<Entry>>>;

/** The shapes of an entry, by the fields of requests that take them. */
interface RequestFields<Entry> {
  config: Config<Entry>;
  state: GivenState<Entry>;
  currentState: GivenState<Entry>;
  priorState: GivenState<Entry>;
  proposedNewState: GivenState<Entry>;
  plannedState: GivenState<Entry>;
  identity: GivenParts<Identity<Entry>>;
  arguments: GivenParts<Field<Entry, 'arguments'>>;
}

interface ResponseFields<Entry> {
  state: State<Entry>;
  newState: State<Entry>;
  upgradedState: State<Entry>;
  targetState: State<Entry>;
  plannedState: Planned<State<Entry>>;
  identity: Identity<Entry>;
  newIdentity: Identity<Entry>;
  targetIdentity: Identity<Entry>;
  upgradedIdentity: Identity<Entry>;
  result: State<Entry>;
}

/** A message in which some fields have narrower types. What could be null or left out still can. */
type Narrowed<Message, Fields> = {
  [Key in keyof Message]: Key extends keyof Fields
    ? [Message[Key]] extends [undefined]
      ? never
      : Fields[Key] | Extract<Message[Key], null | undefined>
    : Message[Key];
};

type RequestOf<Method extends keyof Provider> = Provider[Method] extends (request: infer Request) => unknown
  ? Request
  : never;

type ResponseOf<Method extends keyof Provider, Fields> = Provider[Method] extends (
  request: never,
) => infer Response
  ? Response extends AsyncIterable<infer Event>
    ? AsyncIterable<Narrowed<Event, Fields>>
    : Promise<Narrowed<Awaited<Response>, Fields>>
  : never;

/** `Selector` is the field of a request that names the type. */
type Calls<Methods extends keyof Provider, Table, Selector extends string = 'typeName'> = {
  [Method in Methods]: <Name extends keyof Table & string>(
    request: { [Key in Selector]: Name } & NoInfer<Narrowed<RequestOf<Method>, RequestFields<Table[Name]>>>,
    options?: CallOptions,
  ) => ResponseOf<Method, ResponseFields<Table[Name]>>;
};

type SettingsCall<Settings, Others = unknown> = (
  request?: Others & { config?: GivenParts<Settings> },
  options?: CallOptions,
) => Promise<WithDiagnostics>;

type TypedCalls<Types extends ProviderTypes> = Calls<
  | 'validateResourceConfig'
  | 'upgradeResourceState'
  | 'upgradeResourceIdentity'
  | 'readResource'
  | 'planResourceChange'
  | 'applyResourceChange'
  | 'importResourceState'
  | 'importObject'
  | 'generateResourceConfig',
  Types['resources']
> &
  Calls<'moveResourceState', Types['resources'], 'targetTypeName'> &
  Calls<'validateDataResourceConfig' | 'readDataSource', Types['dataSources']> &
  Calls<
    | 'validateEphemeralResourceConfig'
    | 'openEphemeralResource'
    | 'renewEphemeralResource'
    | 'closeEphemeralResource',
    Types['ephemeralResources']
  > &
  Calls<'validateListResourceConfig' | 'listResource', Types['listResources']> &
  Calls<'validateActionConfig' | 'planAction' | 'invokeAction', Types['actions'], 'actionType'> & {
    validateProviderConfig: SettingsCall<Types['provider']>;
    configureProvider: SettingsCall<Types['provider'], Omit<ConfigureRequest, 'config'>>;
    callFunction: <Name extends keyof Types['functions'] & string>(
      request: { name: Name; arguments?: NoInfer<RequestFields<Types['functions'][Name]>['arguments']> },
      options?: CallOptions,
    ) => Promise<WithDiagnostics & { result: Field<Types['functions'][Name], 'result'> }>;
  };

/** The same calls as `Provider`'s. Nothing checks that the binary is the one the declarations came from. */
export type TypedProvider<Types extends ProviderTypes> = Omit<Provider, keyof TypedCalls<Types>> &
  TypedCalls<Types>;
