import { formatAddress } from '../../common/addresses/resource.ts';
import { isJsonObject, printJson } from '../../common/json/json.ts';
import type { Schema } from '../../common/schema/schema.ts';
import { append } from '../groups.ts';
import { loadObject, refreshObject } from '../lifecycle/load.ts';
import { type LiveObject, storedOf } from '../lifecycle/objects.ts';
import type { ObjectSession } from '../lifecycle/session.ts';
import { storedIdentity, storedValue } from '../lifecycle/stored-value.ts';
import type { StateEntry } from '../plan/moves.ts';
import type { StoredObject } from '../../state/model.ts';
import { type Found, readObject } from './read-object.ts';
import { type Compared, compareNames, conflicts, idOf, traitsOf } from './sameness.ts';

/** What a twin of the object is filed under: its identity and its id, or without an id, its required arguments. */
function filingKeys({ address, attributes, identity }: StoredObject, { block }: Schema): string[] {
  const fields =
    'flatmap' in attributes
      ? attributes.flatmap
      : isJsonObject(attributes.json)
        ? attributes.json
        : undefined;
  const text = (name: string): string => {
    const field = fields?.get(name) ?? null;
    return typeof field === 'string' ? field : printJson(field);
  };
  const required = [...block.attributes].filter(([, { required: is, type }]) => is && type.kind === 'string');
  const name = block.attributes.has('id')
    ? text('id')
    : required
        .map(([each]) => text(each))
        .filter((each) => !/^\s*[[{]/.test(each))
        .join('\n');
  return [
    `${address.type} id ${name}`,
    ...(identity ? [`${address.type} identity ${printJson(identity.json)}`] : []),
  ];
}

/** Finds out whether an imported object is in state already. */
export class StoredTwins {
  private readonly unfiled = new Map<string, StateEntry[]>();
  private readonly filed = new Map<string, StateEntry[]>();
  private readonly decoded = new Map<StateEntry, Compared | undefined>();
  private readonly refreshed = new Map<StateEntry, LiveObject | undefined>();

  constructor(entries: readonly StateEntry[]) {
    for (const entry of entries)
      if (entry.address.mode === 'managed') append(this.unfiled, entry.address.type, entry);
  }

  /** Its address. `sessionFor` reaches a stored object's own provider, which is asked only in case of doubt. */
  async find(
    session: ObjectSession,
    found: Found,
    sessionFor: (entry: StateEntry) => Promise<ObjectSession>,
  ): Promise<string | undefined> {
    const { object } = found;
    const candidates = this.candidates(session, object);
    const fits = (stored: Compared, unstable: readonly string[] = []): boolean => {
      const names = compareNames(object, stored);
      return (
        names === 'same' ||
        (names !== 'different' && conflicts(found, stored).every((name) => unstable.includes(name)))
      );
    };
    const plain = candidates.find((entry) => {
      const stored = this.decode(session, entry);
      return stored && fits(stored);
    });
    if (plain) return formatAddress(plain.address);

    // What is stored may be out of date, and some attributes, such as a salted hash, differ at every reading.
    let unstable: string[] | undefined;
    for (const entry of candidates) {
      if (!this.refreshed.has(entry)) {
        const own = await sessionFor(entry);
        this.refreshed.set(entry, await refreshObject(own, await loadObject(own, entry.stored)));
      }
      const stored = this.refreshed.get(entry);
      if (!stored) continue;
      unstable ??= conflicts(found, (await readObject(session, found.key, () => undefined)).object);
      if (fits(stored, unstable)) return formatAddress(entry.address);
    }
    return undefined;
  }

  private candidates(session: ObjectSession, object: LiveObject): StateEntry[] {
    const { provider } = session;
    const { type } = object.address;
    for (const entry of this.unfiled.get(type) ?? [])
      for (const key of filingKeys({ ...entry.stored, address: entry.address }, object.schema))
        append(this.filed, key, entry);
    this.unfiled.delete(type);
    if (this.filed.size === 0) return [];
    const byKeys = filingKeys(storedOf(object, provider.provider.schema), object.schema).flatMap(
      (key) => this.filed.get(key) ?? [],
    );
    // It may be stored under another of its names.
    const traits = [...traitsOf(object).values()];
    const byOtherName = traits.some((text) => text === idOf(object))
      ? traits
          .flatMap((text) => this.filed.get(`${type} id ${text}`) ?? [])
          .filter((entry) => {
            const stored = this.decode(session, entry);
            return stored && compareNames(object, stored) !== 'different';
          })
      : [];
    return [...new Set([...byKeys, ...byOtherName])];
  }

  /** Without the provider's help. */
  private decode({ schema, provider, request }: ObjectSession, entry: StateEntry): Compared | undefined {
    if (!this.decoded.has(entry)) {
      const { stored } = entry;
      const value = stored.schemaVersion === schema.version ? storedValue(stored, schema) : undefined;
      const identity = storedIdentity(stored, provider.provider.schema.identities.get(request.typeName));
      this.decoded.set(entry, value && { value, identity, schema, provider: stored.provider });
    }
    return this.decoded.get(entry);
  }
}
