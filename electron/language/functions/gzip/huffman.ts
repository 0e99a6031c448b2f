interface Package {
  readonly weight: number;
  readonly symbols: readonly number[];
}

/** The best code lengths up to a limit, by package-merge. Among equal weights, packages go before single symbols. */
export function codeLengths(counts: readonly number[], limit: number): number[] {
  const leaves: Package[] = counts
    .flatMap((weight, symbol) => (weight > 0 ? [{ weight, symbols: [symbol] }] : []))
    .sort((a, b) => a.weight - b.weight);
  if (leaves.length <= 2) return counts.map((count) => Math.min(count, 1));
  let row = leaves;
  for (let level = 1; level < Math.min(limit, leaves.length - 1); level++) {
    const packages = row.flatMap((second, index, all) => {
      const first = index % 2 === 1 ? all[index - 1] : undefined;
      return first
        ? [{ weight: first.weight + second.weight, symbols: [...first.symbols, ...second.symbols] }]
        : [];
    });
    row = [...packages, ...leaves].sort((a, b) => a.weight - b.weight);
  }
  return tally(
    row.slice(0, 2 * leaves.length - 2).flatMap(({ symbols }) => symbols),
    counts.length,
  );
}

/** How often each symbol occurs, up to the highest that does. */
export function tally(symbols: readonly number[], leastSize: number): number[] {
  const counts = Array<number>(symbols.reduce((size, symbol) => Math.max(size, symbol + 1), leastSize)).fill(
    0,
  );
  for (const symbol of symbols) counts[symbol] = (counts[symbol] ?? 0) + 1;
  return counts;
}

/** Some bits, the least significant first. */
export type Bits = readonly [value: number, width: number];

/** The canonical code of each symbol (RFC 1951, 3.2.2). */
export function codesOf(lengths: readonly number[]): Bits[] {
  const codes: Bits[] = [];
  for (let width = 1, next = 0; width <= 15; width++, next *= 2) {
    for (const [symbol, length] of lengths.entries()) {
      if (length !== width) continue;
      const reversed = (next++).toString(2).padStart(width, '0').split('').reverse().join('');
      codes[symbol] = [Number.parseInt(reversed, 2), width];
    }
  }
  return codes;
}
