import {
  formatAddress,
  formatBlockAddress,
  type InstanceAddress,
  parseInstanceAddress,
} from '../common/addresses/resource.ts';
import { fail } from '../common/values/diagnostics.ts';
import { compareText } from '../common/values/text.ts';
import type { State, StateEdit, StoredObject } from '../state/model.ts';

/** A change to the state alone, by `objectId`. No remote object is touched. */
export type StateChange =
  | { readonly kind: 'rename'; readonly id: string; readonly to: string }
  | { readonly kind: 'taint' | 'untaint' | 'forget'; readonly id: string };

const removal = ({ address, deposed }: StoredObject): StateEdit => ({ kind: 'remove', address, deposed });
const resourceOf = (address: InstanceAddress): string => formatAddress({ ...address, key: undefined });

function renaming(state: State, { address: from, provider }: StoredObject, text: string): StateEdit[] {
  const to =
    parseInstanceAddress(text) ??
    fail('Invalid address', `${JSON.stringify(text)} is not an address such as ${from.type}.name.`);
  if (to.mode !== from.mode || to.type !== from.type) {
    fail(
      'The type cannot change',
      `${formatAddress(from)} can only take another address of its own type. A "moved" block can change a type.`,
    );
  }
  const objects = [...state.objects.values()];
  const at = (address: InstanceAddress): StoredObject[] =>
    objects.filter((object) => formatAddress(object.address) === formatAddress(address));
  if (at(to).length > 0) fail('The address is taken', `The state already has ${formatAddress(to)}.`);
  // The instances of one resource share a provider in the file.
  const sibling = objects.find(({ address }) => resourceOf(address) === resourceOf(to));
  const moving = at(from);

  // What depended on the object must still be destroyed before it.
  const [oldBlock, newBlock] = [formatBlockAddress(from), formatBlockAddress(to)];
  const blockRemains = objects.some(
    (object) => !moving.includes(object) && formatBlockAddress(object.address) === oldBlock,
  );
  const dependants = objects
    .filter(
      (object) => oldBlock !== newBlock && !moving.includes(object) && object.dependencies.includes(oldBlock),
    )
    .map((object) => {
      const kept = object.dependencies.filter((block) => blockRemains || block !== oldBlock);
      return { ...object, dependencies: [...new Set([...kept, newBlock])].sort(compareText) };
    });
  const moved = moving.map((object) => ({ ...object, address: to, provider: sibling?.provider ?? provider }));
  return [
    ...moving.map(removal),
    ...[...moved, ...dependants].map((object): StateEdit => ({ kind: 'put', object })),
  ];
}

export function editsFor(state: State, change: StateChange): StateEdit[] {
  const object = state.objects.get(change.id) ?? fail('No such object', `The state has no ${change.id}.`);
  if (change.kind === 'forget') return [removal(object)];
  if (object.deposed !== undefined)
    fail(
      'The object is deposed',
      `${change.id} only awaits its destruction; it can be forgotten, but not changed.`,
    );
  if (change.kind === 'rename') return renaming(state, object, change.to);
  if (object.address.mode !== 'managed')
    fail('Only resources can be tainted', `${change.id} is a data source, which every plan reads anew.`);
  return [{ kind: 'put', object: { ...object, tainted: change.kind === 'taint' } }];
}
