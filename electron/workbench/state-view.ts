import type { ProviderConfigAddress } from '../common/addresses/provider.ts';
import { formatProviderAddress } from '../common/addresses/provider.ts';
import { compareAddresses, type InstanceAddress } from '../common/addresses/resource.ts';
import { impliedValueFromJson } from '../common/json/value-json.ts';
import type { Diagnostic } from '../common/values/diagnostics.ts';
import { withMarks } from '../common/values/marks.ts';
import { SENSITIVE, type Value } from '../common/values/value.ts';
import { mapChildren } from '../common/values/walk.ts';
import { storedValue } from '../engine/lifecycle/stored-value.ts';
import { outputAsValue } from '../engine/plan/outputs.ts';
import type { StoredObject } from '../state/model.ts';
import type { StateSnapshot } from '../state/store.ts';
import type { ResolvedProviders } from './workspace-providers.ts';

export interface InspectedObject {
  /** Its `objectId`. */
  readonly id: string;
  readonly address: InstanceAddress;
  readonly deposed?: string;
  readonly provider: ProviderConfigAddress;
  readonly tainted: boolean;
  readonly dependencies: readonly string[];
  /** With its sensitive marks. */
  readonly value: Value;
}

export interface InspectedState {
  readonly objects: InspectedObject[];
  readonly outputs: ReadonlyMap<string, Value>;
  readonly serial: number;
  readonly notices: readonly Diagnostic[];
}

function displayValue(object: StoredObject, providers: ResolvedProviders): Value {
  const { address, provider, attributes, schemaVersion } = object;
  const types = providers.get(formatProviderAddress(provider.provider))?.available?.schema.types;
  const schema = types?.[address.mode === 'managed' ? 'resource' : address.mode].get(address.type);
  const decoded = schema?.version === schemaVersion ? storedValue(object, schema) : undefined;
  // Older CLIs don't record what the schema calls sensitive, so without a fitting schema anything could be.
  return (
    decoded ??
    mapChildren(impliedValueFromJson('json' in attributes ? attributes.json : attributes.flatmap), (member) =>
      withMarks(member, SENSITIVE),
    )
  );
}

export function inspectState(
  { state, notices }: StateSnapshot,
  providers: ResolvedProviders,
): InspectedState {
  const objects = [...state.objects].map(([id, object]): InspectedObject => {
    const { address, deposed, provider, tainted, dependencies } = object;
    return { id, address, deposed, provider, tainted, dependencies, value: displayValue(object, providers) };
  });
  return {
    objects: objects.sort((a, b) => compareAddresses(a.address, b.address)),
    outputs: new Map([...state.outputs].map(([name, output]) => [name, outputAsValue(output)])),
    serial: state.serial,
    notices,
  };
}
