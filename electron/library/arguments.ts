// Plain JavaScript callers have no compiler, and an ignored `target` or `dryrun` would change real objects.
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
  'a function': (given: unknown) => typeof given === 'function',
  'a plain object': isObject,
  'an AbortSignal': (given: unknown) => given instanceof AbortSignal,
};

/** What each field of an object must be, unless it is left out. */
export type Expected<Fields> = Readonly<Record<keyof Fields, keyof typeof KINDS>>;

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

/** Of every request and response, since one is often spread into another. */
const MESSAGE_FIELDS = `
  actionType arguments bytes chunkSize clientCapabilities config currentIdentity currentState deferred diagnostics
  displayName id identity importedResources includeResourceObject legacyTypeSystem limit lockId name newIdentity
  newState operation plannedIdentity plannedPrivate plannedState priorIdentity priorPrivate priorState private
  proposedNewState providerMeta range rawIdentity rawState renewAt requiresReplace resourceObject result
  sourceIdentity sourceIdentitySchemaVersion sourcePrivate sourceProviderAddress sourceSchemaVersion sourceState
  sourceTypeName state stateId stateIds targetIdentity targetPrivate targetState targetTypeName terraformVersion
  totalLength typeName upgradedIdentity upgradedState version
`
  .trim()
  .split(/\s+/);

export function checkRequest(request: unknown): void {
  for (const [field] of givenFields('request', request))
    if (!MESSAGE_FIELDS.includes(field)) refuseField('request', field, MESSAGE_FIELDS);
}
