// The parts that many calls' messages share, to and from our own model.
import { parseJson } from '../../common/json/parse.ts';
import { valueFromJson } from '../../common/json/value-json.ts';
import { identityType } from '../../common/schema/implied-type.ts';
import type { ProviderSchema, SchemaKind } from '../../common/schema/schema.ts';
import { ValueError } from '../../common/values/convert.ts';
import { type Diagnostic, errorDiagnostic, fail, messageOf } from '../../common/values/diagnostics.ts';
import { attributeStep, indexStep, keyStep, type Path, type PathStep } from '../../common/values/path.ts';
import type { Type } from '../../common/values/type.ts';
import { nullValue, type Value } from '../../common/values/value.ts';
import * as wire from '../generated/tfplugin6_pb.ts';
import { decodeValue, encodeValue } from '../msgpack.ts';
import { textOf } from '../msgpack-wire.ts';
import type {
  Answer,
  CallOptions,
  ClientCapabilities,
  Deferrable,
  DeferralReason,
  TypedConfig,
} from '../provider.ts';
import { requireIdentityType, requireType } from '../schema-lookup.ts';

interface Encoded {
  readonly msgpack: Uint8Array;
}

export function capabilitiesTo(options: CallOptions | undefined): { clientCapabilities: ClientCapabilities } {
  const { deferralAllowed = false, writeOnlyAttributesAllowed = true } = options?.capabilities ?? {};
  return { clientCapabilities: { deferralAllowed, writeOnlyAttributesAllowed } };
}

export function valueTo(value: Value, type: Type): Encoded {
  try {
    return { msgpack: encodeValue(value, type) };
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    return fail('Invalid value for the provider', `${error.message}.`, { path: error.path });
  }
}

export function configTo(
  schema: ProviderSchema,
  kind: SchemaKind,
  { typeName, config }: TypedConfig,
): { typeName: string; config: Encoded } {
  return { typeName, config: valueTo(config, requireType(schema, kind, typeName)) };
}

export function identityTo(
  schema: ProviderSchema,
  typeName: string,
  identity: Value | undefined,
): { identityData: Encoded } | undefined {
  if (identity === undefined || identity.kind === 'null') return undefined;
  return { identityData: valueTo(identity, requireIdentityType(schema, typeName)) };
}

export function pathFrom({ steps }: wire.AttributePath): Path {
  const path: PathStep[] = [];
  for (const { selector } of steps) {
    if (selector.case === undefined) break;
    if (selector.case === 'elementKeyInt') path.push(indexStep(Number(selector.value)));
    else
      path.push(selector.case === 'attributeName' ? attributeStep(selector.value) : keyStep(selector.value));
  }
  return path;
}

export function diagnosticsFrom(diagnostics: readonly wire.Diagnostic[]): Diagnostic[] {
  return diagnostics.map(({ severity, summary, detail, attribute }) => ({
    severity: severity === wire.Diagnostic_Severity.WARNING ? 'warning' : 'error',
    summary,
    detail,
    ...(attribute && attribute.steps.length > 0 && { path: pathFrom(attribute) }),
  }));
}

export function answerFrom(response: { readonly diagnostics: readonly wire.Diagnostic[] }): Answer {
  return { diagnostics: diagnosticsFrom(response.diagnostics) };
}

/** Null if there is no value. One that does not decode is null too, and adds an error to `diagnostics`. */
export function valueFrom(
  encoded: wire.DynamicValue | undefined,
  type: Type,
  diagnostics: Diagnostic[],
): Value {
  try {
    if (encoded?.msgpack.length) return decodeValue(encoded.msgpack, type);
    if (encoded?.json.length) return valueFromJson(parseJson(textOf(encoded.json)), type);
  } catch (error) {
    const detail = `The value does not fit the provider's own schema: ${messageOf(error)}. This is a fault of the provider.`;
    const subject = error instanceof ValueError ? { path: error.path } : {};
    diagnostics.push(errorDiagnostic('The provider returned an invalid value', detail, subject));
  }
  return nullValue(type);
}

export function identityFrom(
  schema: ProviderSchema,
  typeName: string,
  encoded: wire.ResourceIdentityData | undefined,
  diagnostics: Diagnostic[],
): { identity?: Value } {
  const described = encoded && schema.identities.get(typeName);
  const identity = described && valueFrom(encoded.identityData, identityType(described), diagnostics);
  return identity && identity.kind !== 'null' ? { identity } : {};
}

/** A copy, since a view would keep the whole response in memory. */
export const privateFrom = (bytes: Uint8Array | undefined): Uint8Array => new Uint8Array(bytes ?? []);

const DEFERRAL_REASONS: Partial<Record<wire.Deferred_Reason, DeferralReason>> = {
  [wire.Deferred_Reason.RESOURCE_CONFIG_UNKNOWN]: 'resource-config-unknown',
  [wire.Deferred_Reason.PROVIDER_CONFIG_UNKNOWN]: 'provider-config-unknown',
  [wire.Deferred_Reason.ABSENT_PREREQ]: 'absent-prerequisite',
};

export function deferralFrom({ deferred }: { readonly deferred?: wire.Deferred }): Deferrable {
  return deferred ? { deferred: DEFERRAL_REASONS[deferred.reason] ?? 'unknown' } : {};
}
