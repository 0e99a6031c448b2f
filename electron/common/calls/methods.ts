// The calls of the provider protocol, under protocol 6's names whichever protocol carries them.
import type { SchemaKind } from '../schema/schema.ts';

export interface MethodFacts {
  /** What the call names: a type of this kind, a function, or the provider's own settings. */
  readonly about?: SchemaKind | 'function' | 'provider';
  /** Whether it may create, change or remove something outside the process. */
  readonly changesRemote?: true;
  /** Older providers lack it, and every client does without. */
  readonly isOptional?: true;
  readonly streams?: 'requests' | 'responses';
}

const FACTS = {
  getMetadata: { isOptional: true },
  getProviderSchema: {},
  getResourceIdentitySchemas: { isOptional: true },
  validateProviderConfig: { about: 'provider' },
  configureProvider: { about: 'provider' },
  validateResourceConfig: { about: 'resource' },
  upgradeResourceState: { about: 'resource' },
  upgradeResourceIdentity: { about: 'resource' },
  readResource: { about: 'resource' },
  planResourceChange: { about: 'resource' },
  applyResourceChange: { about: 'resource', changesRemote: true },
  importResourceState: { about: 'resource' },
  moveResourceState: { about: 'resource' },
  generateResourceConfig: { about: 'resource' },
  validateDataResourceConfig: { about: 'data' },
  readDataSource: { about: 'data' },
  validateEphemeralResourceConfig: { about: 'ephemeral' },
  // Opening may issue a credential, renewing extends it and closing revokes it.
  openEphemeralResource: { about: 'ephemeral', changesRemote: true },
  renewEphemeralResource: { about: 'ephemeral', changesRemote: true },
  closeEphemeralResource: { about: 'ephemeral', changesRemote: true },
  validateListResourceConfig: { about: 'list' },
  listResource: { about: 'list', streams: 'responses' },
  getFunctions: { isOptional: true },
  callFunction: { about: 'function' },
  validateActionConfig: { about: 'action' },
  planAction: { about: 'action' },
  invokeAction: { about: 'action', changesRemote: true, streams: 'responses' },
  validateStateStoreConfig: { about: 'stateStore' },
  configureStateStore: { about: 'stateStore' },
  getStates: { about: 'stateStore' },
  readStateBytes: { about: 'stateStore', streams: 'responses' },
  writeStateBytes: { about: 'stateStore', changesRemote: true, streams: 'requests' },
  lockState: { about: 'stateStore', changesRemote: true },
  unlockState: { about: 'stateStore', changesRemote: true },
  deleteState: { about: 'stateStore', changesRemote: true },
  stopProvider: {},
} as const satisfies Record<string, MethodFacts>;

export type Method = keyof typeof FACTS;

/** In the order of a provider's life. */
export const METHODS = Object.keys(FACTS) as readonly Method[];

export const isMethod = (name: string): name is Method => Object.hasOwn(FACTS, name);
export const factsOf = (method: Method): MethodFacts => FACTS[method];
export const changesRemote = (method: Method): boolean => factsOf(method).changesRemote === true;

/** `PlanResourceChange`, as provider authors know it. */
export const methodTitle = (method: Method): string => method.charAt(0).toUpperCase() + method.slice(1);

const OTHER_TITLES = new Map<string, Method>([
  ['GetSchema', 'getProviderSchema'],
  ['PrepareProviderConfig', 'validateProviderConfig'],
  ['ValidateResourceTypeConfig', 'validateResourceConfig'],
  ['ValidateDataSourceConfig', 'validateDataResourceConfig'],
  ['Configure', 'configureProvider'],
  ['Stop', 'stopProvider'],
]);

/** By its name in either protocol, as logs and stacks have it. */
export function methodNamed(title: string): Method | undefined {
  const name = title.charAt(0).toLowerCase() + title.slice(1);
  return OTHER_TITLES.get(title) ?? (isMethod(name) && name !== title ? name : undefined);
}
