import type { BlockSchema } from '../common/schema/schema.ts';
import { fail, hasErrors } from '../common/values/diagnostics.ts';
import { stepSelector } from '../common/values/path.ts';
import { isNull, nullValue, type Value } from '../common/values/value.ts';
import { proposedNewState } from '../engine/objects/proposed.ts';
import type {
  CallOptions,
  ImportAnswer,
  Provider,
  RawState as InnerRawState,
  RemoteObject,
} from '../plugin/provider.ts';
import { requireIdentityType, requireSchema } from '../plugin/schema-lookup.ts';
import { requireFields } from './arguments.ts';
import { configFromPlain } from './config.ts';
import { blockFromPlain, valueFromPlain } from './from-plain.ts';
import { succeeded } from './outcomes.ts';
import type { ImportedObject, ImportRequest, RawState, ResourceCalls } from './provider-types.ts';
import { deferral, metaFromPlain, method, NO_BYTES, validator } from './requests.ts';
import { toAttributes } from './to-plain.ts';

function rawStateFromPlain(state: RawState): InnerRawState {
  const { json, flatmap }: { json?: string; flatmap?: Record<string, string> } = { ...state };
  if (flatmap) return { flatmap: new Map(Object.entries(flatmap)) };
  if (typeof json === 'string') return { json };
  return fail('Invalid value', 'A raw state is { json } with the text of the JSON, or { flatmap }.');
}

/** Ignored, an object's state under another call's name for it would plan a second object. */
function refuseMisplacedState(request: { priorState?: unknown }): void {
  const misplaced = ['state', 'currentState', 'newState', 'upgradedState', 'targetState'].find(
    (name) => name in request,
  );
  if (misplaced && request.priorState === undefined)
    fail('Invalid argument', `request.${misplaced}: a plan takes the existing object as priorState.`);
}

function importedObject(typeName: string, object: RemoteObject): ImportedObject {
  return {
    typeName,
    state: toAttributes(object.value) ?? {},
    private: object.private,
    identity: toAttributes(object.identity),
  };
}

export function resourceCalls(provider: Provider): ResourceCalls {
  const blockOf = (typeName: string): BlockSchema =>
    requireSchema(provider.schema, 'resource', typeName).block;

  const identityFromPlain = (field: string, typeName: string, plain: unknown): Value | undefined =>
    plain === undefined || plain === null
      ? undefined
      : valueFromPlain(field, plain, requireIdentityType(provider.schema, typeName));

  const importStubs = async (
    { typeName, id, identity: plain }: ImportRequest,
    options: CallOptions,
  ): Promise<ImportAnswer> => {
    const identity = identityFromPlain('identity', typeName, plain);
    if (identity ? id !== undefined : typeof id !== 'string') {
      fail('Invalid argument', 'Give either an id, as a string, or an identity.');
    }
    return provider.importResourceState(
      identity ? { typeName, identity } : { typeName, id: id ?? '' },
      options,
    );
  };

  return {
    validateResourceConfig: validator(provider, 'resource', (request, options) =>
      provider.validateResourceConfig(request, options),
    ),

    upgradeResourceState: method(async ({ typeName, version, rawState }, options) => {
      requireFields({ version }, 'version');
      const answer = await provider.upgradeResourceState(
        { typeName, version, state: rawStateFromPlain(rawState) },
        options,
      );
      return succeeded(answer, { upgradedState: toAttributes(answer.value) });
    }),

    upgradeResourceIdentity: method(async ({ typeName, version, rawIdentity }, options) => {
      requireFields({ version }, 'version');
      if (typeof rawIdentity?.json !== 'string')
        fail('Invalid value', 'A raw identity is { json } with the text of the JSON.');
      const answer = await provider.upgradeResourceIdentity(
        { typeName, version, json: rawIdentity.json },
        options,
      );
      return succeeded(answer, { upgradedIdentity: toAttributes(answer.identity) });
    }),

    readResource: method(async ({ typeName, ...given }, options) => {
      const current = {
        value: blockFromPlain('currentState', given.currentState, blockOf(typeName)),
        private: given.private ?? NO_BYTES,
        identity: identityFromPlain('currentIdentity', typeName, given.currentIdentity),
      };
      const providerMeta = metaFromPlain(provider, given.providerMeta);
      const answer = await provider.readResource({ typeName, current, providerMeta }, options);
      const { value, private: bytes, identity } = answer.result;
      return succeeded(answer, {
        newState: toAttributes(value),
        private: bytes,
        newIdentity: toAttributes(identity),
        ...deferral(answer, options),
      });
    }),

    planResourceChange: method(async ({ typeName, ...given }, options) => {
      refuseMisplacedState(given);
      const block = blockOf(typeName);
      const config = given.config === null ? nullValue() : configFromPlain(given.config, block);
      const prior = {
        value: blockFromPlain('priorState', given.priorState ?? null, block),
        private: given.priorPrivate ?? NO_BYTES,
        identity: identityFromPlain('priorIdentity', typeName, given.priorIdentity),
      };
      const proposed =
        given.proposedNewState === undefined
          ? proposedNewState(block, prior.value, config)
          : blockFromPlain('proposedNewState', given.proposedNewState, block);
      const providerMeta = metaFromPlain(provider, given.providerMeta);
      const answer = await provider.planResourceChange(
        { typeName, config, prior, proposed, providerMeta },
        options,
      );
      return succeeded(answer, {
        plannedState: toAttributes(answer.planned.value),
        plannedPrivate: answer.planned.private,
        plannedIdentity: toAttributes(answer.planned.identity),
        requiresReplace: answer.requiresReplace.map((path) => path.map(stepSelector)),
        legacyTypeSystem: answer.legacyTypeSystem,
        ...deferral(answer, options),
      });
    }),

    applyResourceChange: method(async ({ typeName, deferred, ...given }, options) => {
      if (deferred) fail('A deferred plan cannot be applied', 'Plan again once the provider can answer.');
      const block = blockOf(typeName);
      const planned = {
        value: blockFromPlain('plannedState', given.plannedState, block),
        private: given.plannedPrivate ?? NO_BYTES,
        identity: identityFromPlain('plannedIdentity', typeName, given.plannedIdentity),
      };
      const request = {
        typeName,
        planned,
        prior: blockFromPlain('priorState', given.priorState ?? null, block),
        config: isNull(planned.value) ? nullValue() : configFromPlain(given.config, block),
        providerMeta: metaFromPlain(provider, given.providerMeta),
      };
      const { result, ...answer } = await provider.applyResourceChange(request, options);
      return succeeded(answer, {
        newState: toAttributes(result.value),
        private: result.private,
        newIdentity: toAttributes(result.identity),
        legacyTypeSystem: answer.legacyTypeSystem,
      });
    }),

    importResourceState: method(async (request, options) => {
      const answer = await importStubs(request, options);
      return succeeded(answer, {
        importedResources: answer.imported.map((stub) => importedObject(stub.typeName, stub)),
        ...deferral(answer, options),
      });
    }),

    importObject: method(async (request, { signal }) => {
      const { typeName } = request;
      // It gives an object or nothing, so it cannot wait.
      const options = { signal };
      const providerMeta = metaFromPlain(provider, request.providerMeta);
      const stubs = await importStubs(request, options);
      succeeded(stubs, deferral(stubs, options));
      const wanted = `${typeName} with ${request.id === undefined ? 'that identity' : `the id ${JSON.stringify(request.id)}`}`;
      const missing = (): never => fail('No such object', `The provider found no ${wanted}.`);
      const [current = missing(), ...others] = stubs.imported.filter(
        (stub) => stub.typeName === typeName && !isNull(stub.value),
      );
      if (others.length > 0)
        fail('Several objects', `The provider found more than one ${wanted}. Use importResourceState.`);
      const { result, diagnostics, ...read } = await provider.readResource(
        { typeName, current, providerMeta },
        options,
      );
      deferral(read, options);
      if (isNull(result.value) && !hasErrors(diagnostics)) missing();
      return succeeded(
        { diagnostics: [...stubs.diagnostics, ...diagnostics] },
        importedObject(typeName, result),
      );
    }),

    moveResourceState: method(async (given, options) => {
      requireFields(given, 'sourceProviderAddress', 'sourceTypeName', 'sourceSchemaVersion');
      const request = {
        sourceProvider: given.sourceProviderAddress,
        sourceTypeName: given.sourceTypeName,
        sourceSchemaVersion: given.sourceSchemaVersion,
        sourceState: rawStateFromPlain(given.sourceState),
        sourcePrivate: given.sourcePrivate ?? NO_BYTES,
        sourceIdentity: given.sourceIdentity && {
          json: given.sourceIdentity.json,
          version: given.sourceIdentitySchemaVersion ?? 0,
        },
        typeName: given.targetTypeName,
      };
      const { result, ...answer } = await provider.moveResourceState(request, options);
      return succeeded(answer, {
        targetState: toAttributes(result.value),
        targetPrivate: result.private,
        targetIdentity: toAttributes(result.identity),
      });
    }),

    generateResourceConfig: method(async ({ typeName, state }, options) => {
      const answer = await provider.generateResourceConfig(
        { typeName, state: blockFromPlain('state', state, blockOf(typeName)) },
        options,
      );
      return succeeded(answer, { config: toAttributes(answer.config) });
    }),
  };
}
