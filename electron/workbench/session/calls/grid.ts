// Lays trees side by side, one row for each path that any of them has.
import { matchSetElements } from '../../../common/changes/match.ts';
import type { Cell, Grid, GridRow } from '../../../common/contract/call-views.ts';
import { valuesIdentical } from '../../../common/values/equality.ts';
import { isSensitive, withMarks } from '../../../common/values/marks.ts';
import { SENSITIVE, type Value } from '../../../common/values/value.ts';
import { type Node, valueNode } from './nodes.ts';

const MOST_ROWS = 10_000;
const ABSENT: Cell = { kind: 'absent', text: '' };

type Across = readonly (Node | undefined)[];

export interface GridOptions {
  /** A column that has no say at a path, and so is compared with no other. */
  readonly isSilent?: (column: number, path: string) => boolean;
}

/** How to reveal each hidden cell, by the cell's `secret`. */
export type Reveals = Map<string, () => string>;

const isNothing = (node: Node | undefined): boolean => node === undefined || node.cell.kind === 'null';

function areAlike(a: Node | undefined, b: Node | undefined): boolean {
  if (!a || !b || isNothing(a) || isNothing(b)) return isNothing(a) === isNothing(b);
  if (a.value && b.value) return valuesIdentical(a.value, b.value);
  return (a.identity ?? a.cell.text) === (b.identity ?? b.cell.text);
}

/** Each element stands beside the one that it most resembles in the columns before it. */
function setRows(across: Across): [string, Across][] {
  const rows: { latest: Value; nodes: (Node | undefined)[] }[] = [];
  for (const [column, node] of across.entries()) {
    const items = node?.children && node.value?.kind === 'set' ? node.value.items : [];
    const known = rows.map(({ latest }) => latest);
    for (const [before, after] of matchSetElements(known, items)) {
      const item = after === undefined ? undefined : items[after];
      if (!item) continue;
      const row = (before !== undefined && rows[before]) || {
        latest: item,
        nodes: across.map(() => undefined),
      };
      if (before === undefined) rows.push(row);
      row.latest = item;
      row.nodes[column] = valueNode(item);
    }
  }
  return rows.map(({ nodes }, index) => [`[${index}]`, nodes]);
}

function childRows(across: Across): [string, Across][] {
  const parents = across.filter((node) => node?.children);
  if (parents.length > 1 && parents.every((node) => node?.value?.kind === 'set')) return setRows(across);
  const rows = new Map<string, (Node | undefined)[]>();
  for (const [column, node] of across.entries()) {
    for (const [step, child] of node?.children?.() ?? []) {
      const nodes = rows.get(step) ?? across.map(() => undefined);
      rows.set(step, nodes);
      nodes[column] = child;
    }
  }
  return [...rows];
}

/** What is secret at one stage is taken to be so at all of them. */
function sharingSecrecy(across: Across): Across {
  if (!across.some((node) => node?.value && isSensitive(node.value))) return across;
  return across.map((node) => (node?.value ? valueNode(withMarks(node.value, SENSITIVE)) : node));
}

/** `name` tells its secrets from those of other grids in `reveals`. */
export function makeGrid(
  name: string,
  columns: readonly (readonly [title: string, root: Node | undefined])[],
  reveals: Reveals,
  { isSilent }: GridOptions = {},
): Grid {
  const rows: GridRow[] = [];
  let isCut = false;
  let differing = 0;

  function cellsOf(across: Across, path: string): Cell[] {
    const speaking = [...across.keys()].filter((column) => !isSilent?.(column, path));
    return across.map((node, column) => {
      const earlier = speaking.includes(column) ? speaking.findLast((other) => other < column) : undefined;
      const differs = earlier !== undefined && !areAlike(node, across[earlier]);
      const secret = `${name} ${column} ${path}`;
      if (node?.reveal) reveals.set(secret, node.reveal);
      return { ...(node?.cell ?? ABSENT), ...(differs && { differs }), ...(node?.reveal && { secret }) };
    });
  }

  function addRows(parents: Across, parentPath: string, depth: number): void {
    for (const [step, given] of childRows(parents)) {
      if ((isCut ||= rows.length >= MOST_ROWS)) return;
      const across = sharingSecrecy(given);
      const path = (parentPath + step).replace(/^\./, '');
      const cells = cellsOf(across, path);
      const type = (across.find((node) => !isNothing(node)) ?? across.find(Boolean))?.type ?? '';
      const row = { path, name: step.replace(/^\./, ''), depth, type, cells };
      const position = rows.push({ ...row, state: 'same' }) - 1;
      const before = differing;
      addRows(across, path, depth + 1);
      const differs = cells.some((cell) => cell.differs) || differing > before;
      const state = differs ? 'differs' : across.every(isNothing) ? 'empty' : 'same';
      if (differs) differing++;
      // Where children follow, they show what differs.
      const hasChildren = rows.length > position + 1;
      const shown = cells.map((cell) =>
        cell.kind === 'group' && hasChildren ? { ...cell, differs: false } : cell,
      );
      rows[position] = { ...row, cells: shown, state };
    }
  }

  addRows(
    columns.map(([, root]) => root),
    '',
    0,
  );
  return { columns: columns.map(([title]) => title), rows, isCut };
}
