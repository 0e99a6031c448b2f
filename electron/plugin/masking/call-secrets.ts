// The secrets that a call brings with it.
import type { CallSchema, DecodedCall, WireCall } from '../../common/calls/call.ts';
import { type Field, type FieldPath, leavesOf, type Message, valueIn } from '../../common/calls/message.ts';
import { factsOf } from '../../common/calls/methods.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { attributeStep, indexStep } from '../../common/values/path.ts';
import { attributeOf, someValue, stringValue, type Value } from '../../common/values/value.ts';
import { childrenOf } from '../../common/values/walk.ts';
import { decodeValues, outlineCall } from '../codec/decode.ts';
import { typeNameOf } from '../codec/glance.ts';
import { looseValue } from '../codec/loose.ts';
import { slotOf, typeNameAt } from '../codec/slots.ts';
import type { Secrets } from '../secrets.ts';
import type { CallStart, CallTap } from '../tap.ts';
import { hasSecretAttributes, type Place, placeBelow, textOfLeaf } from './secret-parts.ts';

export interface CallContext {
  readonly call: DecodedCall;
  readonly schema: CallSchema | undefined;
  readonly secrets: Secrets;
}

function hasSecretArgument({ call, secrets }: CallContext): boolean {
  const isSecret = (part: Value): boolean => 'value' in part && secrets.covers(textOfLeaf(part) ?? '', {});
  return leavesOf(call.requests[0] ?? {}).some(
    ([, field]) => field.kind === 'value' && someValue(field.value, isSecret),
  );
}

/** Where the walk through one field's value starts. */
export type RootPlace = Place & { readonly isDescribed: boolean };

export function rootPlace(context: CallContext, message: Message, path: FieldPath): RootPlace {
  const { method, typeName } = context.call;
  const slot = slotOf(method, typeNameAt(message, path, typeName), path, context.schema);
  const isSecretResult =
    path[0] === 'result' && (method === 'openEphemeralResource' || hasSecretArgument(context));
  const { about } = factsOf(method);
  return {
    block: slot?.block,
    type: slot?.block ? undefined : slot?.type,
    goesByName: !slot || about === 'provider' || about === 'stateStore',
    secret: isSecretResult ? 'certain' : undefined,
    isDescribed: slot !== undefined,
  };
}

/** A flat map's key is a path with dots, in which numbers select elements. */
export function flatPlace(root: Place, key: string): Place {
  const steps = key
    .split('.')
    .map((part) => (/^\d+$/.test(part) ? indexStep(Number(part)) : attributeStep(part)));
  return /[#%]$/.test(key) ? {} : steps.reduce(placeBelow, root);
}

function learnField(context: CallContext, field: Field, root: Place): void {
  const { call, secrets } = context;
  if (field.kind === 'stored') {
    for (const [key, text] of field.flatmap) secrets.learn(stringValue(text), flatPlace(root, key));
    const loose = looseValue(Buffer.from(field.json), 'json');
    if (loose) secrets.learn(loose, { ...root, isStored: true });
    return;
  }
  const value = field.kind === 'value' ? field.value : field.kind === 'undecoded' ? field.loose : undefined;
  const config = valueIn(call.requests[0], 'config');
  if (!value || !root.secret || !config) return value && secrets.learn(value, root);
  // An ephemeral result repeats its arguments, which are no secret for that.
  for (const [step, child] of childrenOf(value)) {
    const isRepeated = step.kind === 'attribute' && valuesEqual(child, attributeOf(config, step.name));
    if (!isRepeated) secrets.learn(child, placeBelow(root, step));
  }
}

export function learnFromDecoded(context: CallContext, messages: readonly Message[]): void {
  for (const message of messages) {
    for (const [path, field] of leavesOf(message)) {
      if (field.kind === 'value' || field.kind === 'undecoded' || field.kind === 'stored')
        learnField(context, field, rootPlace(context, message, path));
    }
  }
}

export function mayHoldSecrets(call: WireCall, schema: CallSchema | undefined): boolean {
  const { method } = call;
  const { about } = factsOf(method);
  if (about !== 'resource' && about !== 'data' && about !== 'action') return about !== undefined;
  if (method === 'importResourceState' || method === 'moveResourceState') return true;
  const block = slotOf(method, typeNameOf(call), ['config'], schema)?.block;
  const meta = schema?.providerMeta?.block;
  return !block || hasSecretAttributes(block) || (meta !== undefined && hasSecretAttributes(meta));
}

const BYTES_PER_NOTE = 256;

/** Has `secrets` read each message of a call when they are next needed, and passes all on to `next`. */
export function learningTap(
  secrets: Secrets,
  { method, protocol }: CallStart,
  schemaNow: () => CallSchema | undefined,
  next?: CallTap,
): CallTap {
  let first: Uint8Array | undefined;
  const note = (side: 'requests' | 'responses', bytes: Uint8Array): void => {
    const requests = [(first ??= bytes)];
    const responses = side === 'responses' ? [bytes] : [];
    if (factsOf(method).about === undefined) return;
    secrets.later(() => {
      const [sent, schema] = [{ method, protocol, requests, responses }, schemaNow()];
      if (!mayHoldSecrets(sent, schema)) return;
      const outline = outlineCall(sent);
      const needsRequest =
        side === 'requests' || method === 'callFunction' || method === 'openEphemeralResource';
      const call = decodeValues(needsRequest ? outline : { ...outline, requests: [] }, schema);
      learnFromDecoded({ call, schema, secrets }, call[side]);
    }, bytes.length + BYTES_PER_NOTE);
  };
  return {
    request(bytes) {
      note('requests', bytes);
      next?.request(bytes);
    },
    response(bytes) {
      note('responses', bytes);
      next?.response(bytes);
    },
    end: (failure) => next?.end(failure),
  };
}
