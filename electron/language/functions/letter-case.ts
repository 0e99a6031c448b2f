// The CLIs map one character to one character, where JavaScript makes "SS" of "ß" and looks at a sigma's neighbours.

/** Letters that got their other case after Unicode 15.0, which the CLIs follow. */
const NEWER_PAIRS =
  /[\u019b\u0264\u1c89\u1c8a\ua7cb-\ua7cf\ua7d2-\ua7d5\ua7da-\ua7dc\u{10d50}-\u{10d85}\u{16ea0}-\u{16ed3}]/u;
const GREEK_WITH_IOTA = /[\u1f80-\u1f87\u1f90-\u1f97\u1fa0-\u1fa7\u1fb3\u1fc3\u1ff3]/;
const DIGRAPHS = ['ǅ', 'ǈ', 'ǋ', 'ǲ'];
const GEORGIAN = /[\u10d0-\u10ff]/;

function upperLetter(letter: string): string {
  if (GREEK_WITH_IOTA.test(letter))
    return String.fromCharCode(letter.charCodeAt(0) + (letter > '\u1fb0' ? 9 : 8));
  const upper = letter.toUpperCase();
  return upper.length === letter.length && !NEWER_PAIRS.test(letter) ? upper : letter;
}

function lowerLetter(letter: string): string {
  return NEWER_PAIRS.test(letter) ? letter : letter.toLowerCase().slice(0, letter.length);
}

function titleLetter(letter: string): string {
  if (GEORGIAN.test(letter)) return letter;
  return DIGRAPHS.find((digraph) => digraph.toLowerCase() === letter.toLowerCase()) ?? upperLetter(letter);
}

export const upperCase = (text: string): string =>
  text.replace(/([a-z]+)|[^\0-\x7f]/gu, (found, ascii) => (ascii ? found.toUpperCase() : upperLetter(found)));

export const lowerCase = (text: string): string =>
  text.replace(/([A-Z]+)|[^\0-\x7f]/gu, (found, ascii) => (ascii ? found.toLowerCase() : lowerLetter(found)));

/** A word starts after white space or ASCII punctuation other than "_". */
export const titleCase = (text: string): string =>
  text.replace(/(?<=^|[\0-/:-@[-^`{-\x7f\p{White_Space}])./gsu, titleLetter);
