import type { GridRow } from '../../../electron/common/contract/call-views.ts';

/** Which rows are folded away: none, those that are null throughout, or all that do not differ. */
export type Folding = 'none' | 'empty' | 'same';

interface Shown {
  readonly shown: readonly { readonly row: GridRow; readonly hasChildren: boolean }[];
  readonly folded: number;
}

/** `closed` has the paths of the rows whose children are hidden. */
export function shownRows(rows: readonly GridRow[], folding: Folding, closed: ReadonlySet<string>): Shown {
  const shown = [];
  let folded = 0;
  let hiddenBelow = Infinity;
  for (const [index, row] of rows.entries()) {
    if (row.depth > hiddenBelow) continue;
    const isFolded = folding === 'same' ? row.state !== 'differs' : folding === row.state;
    hiddenBelow = isFolded || closed.has(row.path) ? row.depth : Infinity;
    if (isFolded) folded++;
    else shown.push({ row, hasChildren: (rows[index + 1]?.depth ?? 0) > row.depth });
  }
  return { shown, folded };
}
