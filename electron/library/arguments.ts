// Plain JavaScript callers have no compiler, and an ignored `target` or `dryrun` would change real objects.
import { isUint8Array } from 'node:util/types';
import { fail } from '../common/values/diagnostics.ts';
import { didYouMean } from '../common/values/suggest.ts';

const isText = (given: unknown): boolean => typeof given === 'string';
const isObject = (given: unknown): given is object =>
  Object.prototype.toString.call(given) === '[object Object]';

const KINDS = {
  'a string': isText,
  'an array of strings': (given: unknown) => Array.isArray(given) && given.every(isText),
  'true or false': (given: unknown) => typeof given === 'boolean',
  'a positive whole number': (given: unknown) => Number.isSafeInteger(given) && Number(given) > 0,
  'a whole number': Number.isSafeInteger,
  'a Uint8Array': isUint8Array,
  'an array': Array.isArray,
  'a function': (given: unknown) => typeof given === 'function',
  'a plain object': isObject,
  'an AbortSignal': (given: unknown) => given instanceof AbortSignal,
  'a value': () => true,
};

type Kind = keyof typeof KINDS;

/** What each field of an object must be, unless it is left out. */
export type Expected<Fields> = Readonly<Record<keyof Fields, Kind>>;

function givenFields(name: string, given: unknown): [string, unknown][] {
  if (!isObject(given)) fail('Invalid argument', `${name}: a plain object is required.`);
  return Object.entries(given).filter(([, value]) => value !== undefined);
}

function refuseField(name: string, field: string, known: readonly string[]): never {
  const hint = didYouMean(field, known) || (known.length < 10 ? ` There are: ${known.join(', ')}.` : '');
  fail('Invalid argument', `${name}.${field}: there is no such field.${hint}`);
}

export function checkFields(name: string, given: unknown, expected: Expected<Record<string, 0>>): void {
  const kinds = new Map(Object.entries(expected));
  for (const [field, value] of givenFields(name, given)) {
    const kind = kinds.get(field) ?? refuseField(name, field, [...kinds.keys()]);
    if (!KINDS[kind](value)) fail('Invalid argument', `${name}.${field}: ${kind} is required.`);
  }
}

export function checkPath(name: string, given: unknown): void {
  if (!isText(given) || given === '')
    fail('Invalid argument', `${name}: a string that is not empty is required.`);
}

const fieldsOf = (kind: Kind, names: string): Record<string, Kind> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, kind]));

/** Of every request and response, since one is often spread into another. */
const MESSAGE_FIELDS = {
  ...fieldsOf(
    'a string',
    `actionType displayName id lockId name operation sourceProviderAddress sourceTypeName stateId targetTypeName
     terraformVersion typeName`,
  ),
  ...fieldsOf('a Uint8Array', 'bytes plannedPrivate priorPrivate private sourcePrivate targetPrivate'),
  ...fieldsOf(
    'a whole number',
    'chunkSize limit sourceIdentitySchemaVersion sourceSchemaVersion totalLength version',
  ),
  ...fieldsOf('true or false', 'includeResourceObject legacyTypeSystem'),
  ...fieldsOf('an array', 'arguments diagnostics importedResources requiresReplace stateIds'),
  ...fieldsOf(
    'a plain object',
    'clientCapabilities deferred range rawIdentity rawState sourceIdentity sourceState',
  ),
  // These are checked against the schema.
  ...fieldsOf(
    'a value',
    `config currentIdentity currentState identity newIdentity newState plannedIdentity plannedState priorIdentity
     priorState proposedNewState providerMeta renewAt resourceObject result state targetIdentity targetState
     upgradedIdentity upgradedState`,
  ),
};

/** A field that is null counts as left out here. */
export function checkRequest(request: unknown): void {
  const given = givenFields('request', request).map(([field, value]) => [field, value ?? undefined] as const);
  checkFields('request', Object.fromEntries(given), MESSAGE_FIELDS);
}

export function requireFields<Request>(request: Request, ...required: (keyof Request & string)[]): void {
  const missing = required.find((field) => request[field] == null);
  if (missing) fail('Invalid argument', `request.${missing}: ${MESSAGE_FIELDS[missing]} is required.`);
}
