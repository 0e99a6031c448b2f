// A decoded call without its secrets.
import type { DecodedCall } from '../../common/calls/call.ts';
import {
  type Field,
  type FieldOf,
  type FieldPath,
  mapLeaves,
  type Message,
  valueIn,
} from '../../common/calls/message.ts';
import { factsOf } from '../../common/calls/methods.ts';
import { printJson } from '../../common/json/json.ts';
import { valueToJson } from '../../common/json/value-json.ts';
import { unmark, withMarks } from '../../common/values/marks.ts';
import {
  boolValue,
  isMapping,
  numberValue,
  SENSITIVE,
  stringValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { containsDynamic } from '../../common/values/type.ts';
import { mapChildren } from '../../common/values/walk.ts';
import { UNKNOWN_FIELDS } from '../codec/decode.ts';
import { looseValue } from '../codec/loose.ts';
import { NAMING_FIELDS } from '../codec/slots.ts';
import { encodeValue } from '../msgpack.ts';
import { textOf } from '../msgpack-wire.ts';
import { NO_BYTES } from '../protobuf-fields.ts';
import { isPlaceholder, type Secrets } from '../secrets.ts';
import { type CallContext, flatPlace, type RootPlace, rootPlace } from './call-secrets.ts';
import { isSecretAt, type Place, placeBelow, textOfLeaf } from './secret-parts.ts';

/** With `mark`, values stay as they are under their marks. With `replace`, placeholders stand in for them. */
export type Concealment = 'mark' | 'replace';

/** A secret number becomes one of the million from here, which fit 32 bits. */
const FIRST_STAND_IN = 1_999_000_000;
const STAND_IN = /^1999\d{6}$/;
const MASKED_BYTES: Field = { kind: 'bytes', bytes: NO_BYTES, isMasked: true };

function standIn(leaf: Value, text: string, secrets: Secrets): Value {
  if (leaf.kind === 'bool') return boolValue(false);
  if (text === '' || (leaf.kind === 'number' && STAND_IN.test(text))) return leaf;
  const placeholder = secrets.placeholder(text);
  if (leaf.kind === 'string') return stringValue(placeholder);
  return numberValue(FIRST_STAND_IN + (Number.parseInt(placeholder.slice(-9, -1), 16) % 1_000_000));
}

export function concealValue(value: Value, place: Place, secrets: Secrets, how: Concealment): Value {
  const marked = (shown: Value): Value => withMarks(how === 'mark' ? value : shown, SENSITIVE);
  if (value.kind === 'null') return value;
  if (value.kind === 'unknown') {
    const { refinements } = value;
    const tells = refinements && (place.secret !== undefined || secrets.covers(refinements.prefix ?? ''));
    if (!tells || Object.keys(refinements).every((name) => name === 'notNull')) return value;
    return marked(unknownValue(value.type, refinements.notNull ? { notNull: true } : undefined));
  }
  const text = textOfLeaf(value);
  if (text !== undefined) {
    const isSecret =
      (isSecretAt(place, value) && (text !== '' || place.secret === 'certain')) ||
      isPlaceholder(text) ||
      secrets.covers(text, place);
    return isSecret ? marked(standIn(value, text, secrets)) : value;
  }
  const isSecret = place.secret === 'certain';
  const inner = mapChildren(value, (child, step) =>
    concealValue(child, placeBelow(place, step), secrets, how),
  );
  // An object's names are the schema's, unless it is dynamic or was read without its type.
  const hasOwnKeys = (): boolean =>
    value.kind === 'map' ||
    (!place.block && (!place.type || place.isStored === true || containsDynamic(place.type)));
  const hides = (key: string): boolean =>
    (value.kind === 'map' && isSecret) || (secrets.covers(key) && hasOwnKeys());
  if (!isMapping(inner) || ![...inner.entries.keys()].some(hides)) return isSecret ? marked(inner) : inner;
  const entries = [...inner.entries].map(
    ([key, item]) => [hides(key) ? secrets.placeholder(key) : key, item] as const,
  );
  return marked({ ...inner, entries: new Map(entries) });
}

function concealStored(field: FieldOf<'stored'>, root: Place, secrets: Secrets): Field {
  const flatmap = [...field.flatmap].map(([key, text]) => {
    const shown = concealValue(stringValue(text), flatPlace(root, key), secrets, 'replace');
    return [secrets.mask(key), shown.marks ? (textOfLeaf(shown) ?? '') : text] as const;
  });
  const loose = looseValue(Buffer.from(field.json), 'json');
  const shown = loose && concealValue(loose, { ...root, isStored: true }, secrets, 'replace');
  const json = !shown
    ? field.json && secrets.placeholder(field.json)
    : shown === loose
      ? field.json
      : printJson(valueToJson(unmark(shown)));
  return { kind: 'stored', json, flatmap: new Map(flatmap) };
}

function concealUndecoded(field: FieldOf<'undecoded'>, root: Place, secrets: Secrets): Field {
  const { loose, path } = field;
  const noted = { ...field, note: secrets.mask(field.note), ...(path && { path: secrets.maskPath(path) }) };
  if (!loose) return { ...noted, bytes: NO_BYTES };
  const shown = concealValue(loose, root, secrets, 'replace');
  if (shown === loose) return noted;
  return { ...noted, loose: shown, format: 'msgpack', bytes: encodeValue(unmark(shown), typeOf(shown)) };
}

function concealField(
  context: CallContext,
  field: Field,
  path: FieldPath,
  place: () => RootPlace,
  how: Concealment,
): Field {
  const { call, secrets } = context;
  const { about } = factsOf(call.method);
  const name = path.at(-1);
  switch (field.kind) {
    case 'value':
      return { ...field, value: concealValue(field.value, place(), secrets, how) };
    case 'stored':
      return concealStored(field, place(), secrets);
    case 'undecoded': {
      // Without a schema, or outside its shape, nothing says what is harmless.
      const root = place();
      const isFollowed = root.isDescribed && (!root.block || field.loose?.kind === 'object');
      return concealUndecoded(
        field,
        isFollowed ? { ...root, isStored: true } : { secret: 'certain' },
        secrets,
      );
    }
    case 'bytes': {
      // A lease's data is as secret as its result, and a stored state holds other providers' secrets.
      const isOpaque = about === 'ephemeral' || about === 'stateStore' || name === UNKNOWN_FIELDS;
      return field.bytes.length > 0 && (isOpaque || secrets.covers(textOf(field.bytes)))
        ? MASKED_BYTES
        : field;
    }
    case 'text': {
      const isName = about === undefined ? name !== 'Error' : NAMING_FIELDS.some((naming) => naming === name);
      return isName ? field : { ...field, text: secrets.mask(field.text) };
    }
    case 'path':
      return { ...field, path: secrets.maskPath(field.path) };
    case 'diagnostic': {
      const { path: attribute } = field.diagnostic;
      const diagnostic = secrets.maskDiagnostic(field.diagnostic);
      return {
        ...field,
        diagnostic: attribute ? { ...diagnostic, path: secrets.maskPath(attribute) } : diagnostic,
      };
    }
    default:
      return field;
  }
}

/** `how` is about fields of the kind `value`. From all others the secrets are gone either way. */
export function concealCall(context: CallContext, how: Concealment): DecodedCall {
  const { call, secrets } = context;
  const [request = {}] = call.requests;
  const [config, root] = [valueIn(request, 'config'), rootPlace(context, request, ['config'])];
  const configured = config && concealValue(config, root, secrets, 'mark');
  const placeOf = (message: Message, path: FieldPath): RootPlace => {
    const place = rootPlace(context, message, path);
    return place.block === root.block && path[0] !== 'config' ? { ...place, configured } : place;
  };
  const conceal = (message: Message): Message =>
    mapLeaves(message, (field, path) =>
      concealField(context, field, path, () => placeOf(message, path), how),
    );
  return {
    ...call,
    requests: call.requests.map(conceal),
    responses: call.responses.map(conceal),
    failure: call.failure && { ...call.failure, message: secrets.mask(call.failure.message) },
    notes: call.notes.map(secrets.mask),
  };
}
