export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function include<Key, Item>(groups: Map<Key, Set<Item>>, key: Key, item: Item): void {
  groups.set(key, (groups.get(key) ?? new Set<Item>()).add(item));
}
