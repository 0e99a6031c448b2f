import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addEdge, addEdgesAvoidingCycles, type Edges, findCycle, reachable, runGraph } from './dag.ts';

const pairs = fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { maxLength: 25 });
const settings = { seed: 11, numRuns: 300 };

function acyclic(links: [number, number][]): Edges {
  const edges: Edges = new Map();
  for (const [a, b] of links) if (a !== b) addEdge(edges, String(Math.max(a, b)), String(Math.min(a, b)));
  return edges;
}

test('a wish is dropped only if it would close a cycle', () => {
  fc.assert(
    fc.property(pairs, pairs, (links, wished) => {
      const edges = acyclic(links);
      const wishes = wished.map(([a, b]) => [String(a), String(b)] as const);
      addEdgesAvoidingCycles(edges, wishes);
      expect(findCycle(edges)).toBeUndefined();
      for (const [node, prerequisite] of wishes) {
        expect(edges.get(node)?.has(prerequisite) || reachable(edges, [prerequisite]).has(node)).toBe(true);
      }
    }),
    settings,
  );
});

test('a node runs after its prerequisites, and exactly if none of them failed', async () => {
  await fc.assert(
    fc.asyncProperty(pairs, fc.nat(9), async (links, failing) => {
      const edges = acyclic(links);
      const finished = new Set<string>();
      await runGraph(edges, async (node) => {
        expect([...edges.get(node)].filter((other) => !finished.has(other))).toEqual([]);
        await Promise.resolve();
        finished.add(node);
        return node !== String(failing);
      });
      const unaffected = [...edges.keys()].filter(
        (node) => !reachable(edges, edges.get(node)).has(String(failing)),
      );
      expect(finished).toEqual(new Set(unaffected));
    }),
    settings,
  );
});

test('names the cycle, and not what merely waits for it', () => {
  const edges: Edges = new Map();
  addEdge(edges, 'outside', 'a');
  addEdge(edges, 'a', 'free', 'b');
  addEdge(edges, 'b', 'a');
  expect(findCycle(edges)).toEqual(['a', 'b']);
});

test('a very long chain overflows no stack', async () => {
  const edges: Edges = new Map();
  for (let node = 1; node <= 50_000; node++) addEdge(edges, String(node), String(node - 1));
  let ran = 0;
  await runGraph(edges, async () => ++ran > 0);
  expect(ran).toBe(50_001);
});
