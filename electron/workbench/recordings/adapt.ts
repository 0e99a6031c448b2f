// A recorded request as a real run would send it to a build with another schema.
import type { CallSchema, DecodedCall } from '../../common/calls/call.ts';
import {
  diagnosticsIn,
  type Field,
  type Message,
  textField,
  valueField,
  valueIn,
} from '../../common/calls/message.ts';
import { factsOf } from '../../common/calls/methods.ts';
import { printJson } from '../../common/json/json.ts';
import { valueToJson } from '../../common/json/value-json.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import type { Schema } from '../../common/schema/schema.ts';
import { convert, ValueError } from '../../common/values/convert.ts';
import { describeDiagnostic, fail, isError } from '../../common/values/diagnostics.ts';
import { attributeStep, formatPath, type Path } from '../../common/values/path.ts';
import { isCollectionType, type Type, typesEqual } from '../../common/values/type.ts';
import {
  isMapping,
  isNull,
  isSequence,
  nullValue,
  objectValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { normalizeBlocks } from '../../engine/objects/normalize.ts';
import { proposedNewState } from '../../engine/objects/proposed.ts';
import { slotOf } from '../../plugin/codec/slots.ts';

export interface Builds {
  readonly recorded: CallSchema | undefined;
  readonly replayed: CallSchema;
  /** Sends UpgradeResourceState to the build that is replayed against. */
  readonly upgrade: (request: Message) => Promise<Message>;
}

const STORED_FIELDS = new Set(['currentState', 'priorState', 'state']);

const isEmpty = (value: Value): boolean => isNull(value) || (isSequence(value) && value.items.length === 0);

/** New attributes become null and removed ones go, unless `isWritten` and the user gave them a value. */
function reshaped(value: Value, type: Type, isWritten: boolean, path: Path): Value {
  if (type.kind === 'dynamic') return value;
  if (value.kind === 'null') return nullValue(type);
  if (value.kind === 'unknown') return unknownValue(type, value.refinements);
  if (type.kind === 'object' && isMapping(value)) {
    const [removed] =
      [...value.entries].find(([name, item]) => !type.attributes.has(name) && !isEmpty(item)) ?? [];
    if (isWritten && removed !== undefined)
      fail(`This build has no argument ${formatPath([...path, attributeStep(removed)])}.`);
    return objectValue(
      [...type.attributes].map(([name, inner]) => [
        name,
        reshaped(value.entries.get(name) ?? nullValue(), inner, isWritten, [...path, attributeStep(name)]),
      ]),
    );
  }
  if (!isCollectionType(type)) return value;
  const inner = (item: Value): Value => reshaped(item, type.element, isWritten, path);
  if (isSequence(value)) return tupleValue(value.items.map(inner));
  return isMapping(value) ? objectValue([...value.entries].map(([key, item]) => [key, inner(item)])) : value;
}

function fitted(value: Value, type: Type, name: string): Value {
  try {
    return convert(reshaped(value, type, name === 'config', []), type);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    return fail(`Its ${name} does not fit this build's schema: ${error.message}.`);
  }
}

async function upgraded(
  value: Value,
  typeName: string,
  from: Schema,
  to: Schema,
  { upgrade }: Builds,
): Promise<Value> {
  if (from.version > to.version)
    fail(`Its object has schema version ${from.version}, and this build knows only ${to.version}.`);
  const answer = await upgrade({
    typeName: textField(typeName),
    version: { kind: 'integer', integer: BigInt(from.version) },
    rawState: {
      kind: 'stored',
      json: printJson(valueToJson(value, impliedType(from.block))),
      flatmap: new Map(),
    },
  });
  const errors = diagnosticsIn(answer).filter(isError).map(describeDiagnostic);
  const state = errors.length === 0 ? valueIn(answer, 'upgradedState') : undefined;
  return state ?? fail(`This build cannot upgrade its object. ${errors.join(' ')}`.trim());
}

function checkIsOffered({ method, typeName }: DecodedCall, schema: CallSchema): void {
  const { about } = factsOf(method);
  if (about === undefined || about === 'provider' || typeName === undefined) return;
  const table = about === 'function' ? schema.functions : schema.types[about];
  if (!table.has(typeName)) fail(`This build has no ${typeName}.`);
}

export function isSameShape(typeName: string, { recorded, replayed }: Builds): boolean {
  const [from, to] = [recorded, replayed].map((schema) => schema?.types.resource.get(typeName));
  return (
    !from ||
    !to ||
    (from.version === to.version && typesEqual(impliedType(from.block), impliedType(to.block)))
  );
}

/** Rejects with `DiagnosticError` if the other build has no place for it. */
export async function adaptRequest(call: DecodedCall, request: Message, builds: Builds): Promise<Message> {
  const { method, typeName = '' } = call;
  checkIsOffered(call, builds.replayed);
  const [from, to] = [builds.recorded, builds.replayed].map((schema) => schema?.types.resource.get(typeName));
  const adapted: Record<string, Field | undefined> = { ...request };
  for (const [name, field] of Object.entries(request)) {
    if (field?.kind !== 'value') continue;
    const slot = slotOf(method, call.typeName, [name], builds.replayed);
    // Only one of the builds has identities, or settings for modules.
    if (!slot) {
      adapted[name] = undefined;
      continue;
    }
    const isOutdated =
      from && to && from.version !== to.version && STORED_FIELDS.has(name) && !isNull(field.value);
    const value = isOutdated
      ? await upgraded(field.value, typeName, from, to, builds)
      : fitted(field.value, slot.type, name);
    const isUnchanged = typesEqual(
      slot.type,
      slotOf(method, call.typeName, [name], builds.recorded)?.type ?? slot.type,
    );
    if (isOutdated || !isUnchanged)
      adapted[name] = valueField(slot.block ? normalizeBlocks(slot.block, value) : value);
  }
  const [prior, config, proposed] = ['priorState', 'config', 'proposedNewState'].map((name) =>
    valueIn(adapted, name),
  );
  if (to && prior && config && proposed && !isNull(proposed) && !isSameShape(typeName, builds))
    adapted.proposedNewState = valueField(proposedNewState(to.block, prior, config));
  return adapted;
}
