import { isIdentifier } from '../syntax/quote.ts';

const MAX_LENGTH = 48;

/** Lower-case words joined by underscores, from any text. Empty if it has no letters or digits. */
function wordsOf(text: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_/, '');
  const cut = words.length > MAX_LENGTH ? words.slice(0, MAX_LENGTH + 1).replace(/_[^_]*$/, '') : words;
  return cut.slice(0, MAX_LENGTH).replace(/_$/, '');
}

/** For text in another script, which a name may have too. */
function foreignWordsOf(text: string): string {
  const words =
    text
      .slice(0, MAX_LENGTH)
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu)
      ?.join('_') ?? '';
  return isIdentifier(words) ? words : '';
}

/** A block's name for an object of this type that is called `text`. It is a valid one, whatever the text. */
export function blockNameFor(type: string, text: string): string {
  const noun = /[a-z][a-z\d]*$/.exec(wordsOf(type.slice(-MAX_LENGTH)))?.[0] ?? 'this';
  const words = wordsOf(text) || foreignWordsOf(text);
  return words === '' ? noun : /^\d/.test(words) ? `${noun}_${words}` : words;
}

/** Hands out names that differ from each other and from those taken, by numbering them. */
export class UniqueNames {
  private readonly taken: Set<string>;
  private readonly lastNumber = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  has(name: string): boolean {
    return this.taken.has(name);
  }

  take(stem: string): string {
    let number = this.lastNumber.get(stem) ?? 1;
    let name = stem;
    while (this.taken.has(name)) name = `${stem}_${++number}`;
    this.lastNumber.set(stem, number);
    this.taken.add(name);
    return name;
  }
}
