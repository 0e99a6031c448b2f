import { impliedType } from '../../common/schema/implied-type.ts';
import type { ProviderSchema } from '../../common/schema/schema.ts';
import type { Diagnostic } from '../../common/values/diagnostics.ts';
import type { Type } from '../../common/values/type.ts';
import { isNull, nullValue, type Value } from '../../common/values/value.ts';
import type { Connection } from '../connection.ts';
import type { DynamicValue, ResourceIdentityData } from '../generated/tfplugin6_pb.ts';
import { salvageObject } from '../msgpack.ts';
import type { LifecycleCalls, RawState, RemoteObject } from '../provider.ts';
import { requireType } from '../schema-lookup.ts';
import { TERRAFORM_VERSION } from '../version.ts';
import {
  answerFrom,
  capabilitiesTo,
  configTo,
  deferralFrom,
  diagnosticsFrom,
  identityFrom,
  identityTo,
  pathFrom,
  privateFrom,
  valueFrom,
  valueTo,
} from './messages.ts';

function rawStateTo(state: RawState): { json: Uint8Array } | { flatmap: Record<string, string> } {
  return 'json' in state ? { json: Buffer.from(state.json) } : { flatmap: Object.fromEntries(state.flatmap) };
}

export function lifecycleCalls(connection: Connection, schema: ProviderSchema): LifecycleCalls {
  const providerType = impliedType(schema.provider.block);
  const resourceType = (typeName: string): Type => requireType(schema, 'resource', typeName);

  const metaType = schema.providerMeta && impliedType(schema.providerMeta.block);
  const metaTo = (meta: Value = nullValue()): ReturnType<typeof valueTo> | undefined =>
    metaType && valueTo(meta, metaType);

  const objectFrom = (
    typeName: string,
    [state, privateBytes, identity]: [DynamicValue | undefined, Uint8Array, ResourceIdentityData | undefined],
    diagnostics: Diagnostic[],
  ): RemoteObject => ({
    value: valueFrom(state, resourceType(typeName), diagnostics),
    private: privateFrom(privateBytes),
    ...identityFrom(schema, typeName, identity, diagnostics),
  });

  return {
    async validateProviderConfig({ config }, options) {
      return answerFrom(
        await connection.call('validateProviderConfig', { config: valueTo(config, providerType) }, options),
      );
    },

    async configure({ config, terraformVersion = TERRAFORM_VERSION }, options) {
      const request = {
        terraformVersion,
        config: valueTo(config, providerType),
        ...capabilitiesTo(options),
      };
      return answerFrom(await connection.call('configureProvider', request, options));
    },

    async validateResourceConfig(given, options) {
      const request = { ...configTo(schema, 'resource', given), ...capabilitiesTo(options) };
      return answerFrom(await connection.call('validateResourceConfig', request, options));
    },

    async validateDataSourceConfig(given, options) {
      return answerFrom(
        await connection.call('validateDataResourceConfig', configTo(schema, 'data', given), options),
      );
    },

    async upgradeResourceState({ typeName, version, state }, options) {
      const type = resourceType(typeName);
      const request = { typeName, version: BigInt(version), rawState: rawStateTo(state) };
      const response = await connection.call('upgradeResourceState', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      return { value: valueFrom(response.upgradedState, type, diagnostics), diagnostics };
    },

    async upgradeResourceIdentity({ typeName, version, json }, options) {
      resourceType(typeName);
      const request = { typeName, version: BigInt(version), rawIdentity: rawStateTo({ json }) };
      const response = await connection.call('upgradeResourceIdentity', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      return { ...identityFrom(schema, typeName, response.upgradedIdentity, diagnostics), diagnostics };
    },

    async readResource({ typeName, current, providerMeta }, options) {
      const request = {
        typeName,
        currentState: valueTo(current.value, resourceType(typeName)),
        private: current.private,
        currentIdentity: identityTo(schema, typeName, current.identity),
        providerMeta: metaTo(providerMeta),
        ...capabilitiesTo(options),
      };
      const response = await connection.call('readResource', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      const result = objectFrom(
        typeName,
        [response.newState, response.private, response.newIdentity],
        diagnostics,
      );
      return { result, diagnostics, ...deferralFrom(response) };
    },

    async planResourceChange({ typeName, prior, proposed, config, providerMeta }, options) {
      const type = resourceType(typeName);
      const request = {
        typeName,
        priorState: valueTo(prior.value, type),
        proposedNewState: valueTo(proposed, type),
        config: valueTo(config, type),
        priorPrivate: prior.private,
        priorIdentity: identityTo(schema, typeName, prior.identity),
        providerMeta: metaTo(providerMeta),
        ...capabilitiesTo(options),
      };
      const response = await connection.call('planResourceChange', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      return {
        planned: objectFrom(
          typeName,
          [response.plannedState, response.plannedPrivate, response.plannedIdentity],
          diagnostics,
        ),
        requiresReplace: response.requiresReplace.map(pathFrom),
        legacyTypeSystem: response.legacyTypeSystem,
        diagnostics,
        ...deferralFrom(response),
      };
    },

    async applyResourceChange({ typeName, prior, planned, config, providerMeta }, options) {
      const type = resourceType(typeName);
      const request = {
        typeName,
        priorState: valueTo(prior, type),
        plannedState: valueTo(planned.value, type),
        config: valueTo(config, type),
        plannedPrivate: planned.private,
        plannedIdentity: identityTo(schema, typeName, planned.identity),
        providerMeta: metaTo(providerMeta),
      };
      const response = await connection.call('applyResourceChange', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      const result = objectFrom(
        typeName,
        [response.newState, response.private, response.newIdentity],
        diagnostics,
      );
      // One attribute that cannot be read must not lose a new object, of which this is the only record.
      const value =
        isNull(result.value) && isNull(prior) && response.newState
          ? salvageObject(response.newState.msgpack, type)
          : result.value;
      return { result: { ...result, value }, legacyTypeSystem: response.legacyTypeSystem, diagnostics };
    },

    async importResourceState(given, options) {
      const { typeName } = given;
      resourceType(typeName);
      const wanted =
        'id' in given ? { id: given.id } : { identity: identityTo(schema, typeName, given.identity) };
      const response = await connection.call(
        'importResourceState',
        { typeName, ...wanted, ...capabilitiesTo(options) },
        options,
      );
      const diagnostics = diagnosticsFrom(response.diagnostics);
      const imported = response.importedResources.map((found) => ({
        typeName: found.typeName,
        ...objectFrom(found.typeName, [found.state, found.private, found.identity], diagnostics),
      }));
      return { imported, diagnostics, ...deferralFrom(response) };
    },

    async moveResourceState({ typeName, sourceIdentity, ...source }, options) {
      resourceType(typeName);
      const request = {
        sourceProviderAddress: source.sourceProvider,
        sourceTypeName: source.sourceTypeName,
        sourceSchemaVersion: BigInt(source.sourceSchemaVersion),
        sourceState: rawStateTo(source.sourceState),
        sourcePrivate: source.sourcePrivate,
        sourceIdentity: sourceIdentity && rawStateTo(sourceIdentity),
        sourceIdentitySchemaVersion: BigInt(sourceIdentity?.version ?? 0),
        targetTypeName: typeName,
      };
      const response = await connection.call('moveResourceState', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      const result = objectFrom(
        typeName,
        [response.targetState, response.targetPrivate, response.targetIdentity],
        diagnostics,
      );
      return { result, diagnostics };
    },

    async readDataSource(given, options) {
      const request = {
        ...configTo(schema, 'data', given),
        providerMeta: metaTo(given.providerMeta),
        ...capabilitiesTo(options),
      };
      const response = await connection.call('readDataSource', request, options);
      const diagnostics = diagnosticsFrom(response.diagnostics);
      const value = valueFrom(response.state, requireType(schema, 'data', given.typeName), diagnostics);
      return { value, diagnostics, ...deferralFrom(response) };
    },
  };
}
