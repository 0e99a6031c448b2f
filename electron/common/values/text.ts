/** Strings and keys are held in Unicode normal form C, so that equal-looking text is equal. */
export const normalizeText = (text: string): string => text.normalize('NFC');

/** Orders text by code point, which is the order of its UTF-8 bytes, and not that of `<`. */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index))
      return (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
  }
  return a.length - b.length;
}

export function sortedEntries<Item>(entries: Iterable<readonly [string, Item]>): (readonly [string, Item])[] {
  return [...entries].sort(([a], [b]) => compareText(a, b));
}
