import { expect, test } from 'vitest';
import { boxAround, neighbour, NODE } from './geometry.ts';
import { layOut } from './layout.ts';
import { blocksOf, graphOf, MAX_NODES } from './model.ts';

const plan = (dependencies: Record<string, string[]>, changed = Object.keys(dependencies)) =>
  blocksOf({
    dependencies: new Map(Object.entries(dependencies)),
    changes: changed.map((node) => ({ node }) as any),
  });
const many = (count: number, entry: (index: number) => [string, string[]]) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const ALL = { kind: 'all' } as const;

test('instances share a node, and an edge that a longer way implies is left out', () => {
  const { nodes, edges } = graphOf(
    plan({ 't.a': [], 't.b': ['t.a'], 't.c': ['t.a', 't.b', 't.unknown'] }, ['t.c', 't.c']),
    ALL,
  );
  expect(nodes.map(({ id, changes }) => `${id} ${changes.length}`)).toEqual(['t.c 2', 't.a 0', 't.b 0']);
  expect(edges.map(String).sort()).toEqual(['t.a,t.b', 't.b,t.c']);
});

test('a large plan shows its changes and their neighbours, or else its modules, which open', () => {
  const chain = many(2000, (index) => [
    `module.m${index % 10}.t${index % 4}.n${index}`,
    index ? ['module.m0.t0.n0'] : [],
  ]);
  expect(graphOf(plan(chain, ['module.m1.t1.n1']), ALL).nodes.map(({ name }) => name)).toEqual(['n1', 'n0']);
  const blocks = plan(chain);
  const overview = graphOf(blocks, ALL);
  expect([overview.nodes.length, overview.edges.length, overview.leftOut]).toEqual([10, 9, 0]);
  const inside = graphOf(blocks, { kind: 'group', ...overview.nodes[0] });
  expect(inside.nodes.map(({ name }) => name)).toEqual(['module.m0.t0', 'module.m0.t2']);
  const around = graphOf(blocks, { kind: 'around', block: 'module.m0.t0.n0' });
  expect([around.nodes.length, around.leftOut]).toEqual([MAX_NODES, 2000 - MAX_NODES]);
});

test('no two nodes overlap, and arrow keys follow the picture', () => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
  const layout = layOut({
    ids,
    edges: [
      ['a', 'b'],
      ['a', 'c'],
    ],
    width: 440,
    height: 800,
  });
  const points = [...layout.positions.values()];
  const overlaps = (a, b) => Math.abs(a.x - b.x) < NODE.width && Math.abs(a.y - b.y) < NODE.height;
  expect(points.map((a) => points.filter((b) => overlaps(a, b)).length)).toEqual(ids.map(() => 1));
  expect(layout.width).toBeLessThanOrEqual(440);
  expect(boxAround(layout, ['b'])).toEqual({ ...layout.positions.get('b'), ...NODE });
  expect(boxAround(layout, ids)).toMatchObject({ width: layout.width, height: layout.height });
  expect(neighbour(layout, 'b', { x: 0, y: -1 })).toBe('a');
  expect(neighbour(layout, 'a', { x: 0, y: -1 })).toBeUndefined();
});
