import type { Edge } from './model.ts';

export const NODE = { width: 184, height: 52 };

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface LayoutRequest {
  readonly ids: readonly string[];
  readonly edges: readonly Edge[];
  /** The room that there is. */
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  /** Of each node's top left corner. */
  readonly positions: ReadonlyMap<string, Point>;
  /** Dependants stand to the right, and not below. */
  readonly isSideways: boolean;
  readonly width: number;
  readonly height: number;
}

/** Where reading begins. */
export function firstNode({ positions, isSideways }: Layout): string | undefined {
  const order = (a: Point, b: Point): number =>
    isSideways ? a.x - b.x || a.y - b.y : a.y - b.y || a.x - b.x;
  return [...positions].sort(([, a], [, b]) => order(a, b))[0]?.[0];
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** The smallest box around these nodes, if there are any. */
export function boxAround({ positions }: Layout, ids: readonly string[]): Box | undefined {
  const points = ids.flatMap((id) => positions.get(id) ?? []);
  if (points.length === 0) return undefined;
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + NODE.width, height: Math.max(...ys) - y + NODE.height };
}

/** The nearest node in a direction, preferring those straight ahead. */
export function neighbour({ positions }: Layout, from: string, direction: Point): string | undefined {
  const start = positions.get(from) ?? { x: 0, y: 0 };
  const costs = [...positions].flatMap(([id, point]) => {
    const [x, y] = [point.x - start.x, point.y - start.y];
    const ahead = x * direction.x + y * direction.y;
    return ahead > 0 ? { id, cost: ahead + 2 * Math.abs(x * direction.y - y * direction.x) } : [];
  });
  return costs.sort((a, b) => a.cost - b.cost)[0]?.id;
}
