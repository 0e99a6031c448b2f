import { ANY_KEY, type Pattern, type Segment } from './patterns.ts';

interface Branch<Item> {
  readonly items: Set<Item>;
  readonly children: Map<string, Map<Segment['key'], Branch<Item>>>;
}

const emptyBranch = <Item>(): Branch<Item> => ({ items: new Set(), children: new Map() });

function matchingChildren<Item>({ children }: Branch<Item>, { name, key }: Segment): Branch<Item>[] {
  const byKey = children.get(name);
  if (!byKey) return [];
  return key === ANY_KEY
    ? [...byKey.values()]
    : [byKey.get(key), byKey.get(ANY_KEY)].filter((branch) => branch !== undefined);
}

/** Files items under patterns, and finds them as `selects` would without comparing each with all. */
export class PatternIndex<Item> {
  private readonly root = emptyBranch<Item>();

  constructor(entries: Iterable<readonly [Pattern, Item]>) {
    for (const [pattern, item] of entries) this.add(pattern, item);
  }

  add(pattern: Pattern, item: Item): void {
    this.branchAt(pattern).items.add(item);
  }

  delete(pattern: Pattern, item: Item): void {
    this.branchAt(pattern).items.delete(item);
  }

  /** What is filed under a pattern of the same length that overlaps this one. */
  at(pattern: Pattern): Item[] {
    return this.matching(pattern).flatMap(({ items }) => [...items]);
  }

  /** What the pattern selects. */
  within(pattern: Pattern): Item[] {
    const branches = this.matching(pattern);
    for (const { children } of branches)
      for (const byKey of children.values()) for (const child of byKey.values()) branches.push(child);
    return branches.flatMap(({ items }) => [...items]);
  }

  /** What selects the pattern. */
  around(pattern: Pattern): Item[] {
    return pattern.flatMap((_, depth) => this.at(pattern.slice(0, depth + 1)));
  }

  private matching(pattern: Pattern): Branch<Item>[] {
    return pattern.reduce(
      (branches, segment) => branches.flatMap((branch) => matchingChildren(branch, segment)),
      [this.root],
    );
  }

  private branchAt(pattern: Pattern): Branch<Item> {
    return pattern.reduce(({ children }, { name, key }) => {
      const byKey = children.get(name) ?? new Map<Segment['key'], Branch<Item>>();
      const child = byKey.get(key) ?? emptyBranch<Item>();
      children.set(name, byKey.set(key, child));
      return child;
    }, this.root);
  }
}
