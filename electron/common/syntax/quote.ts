import { IDENTIFIER_PATTERN } from './lexer.ts';

const IDENTIFIER = new RegExp(`^${IDENTIFIER_PATTERN}$`, 'u');

/** Characters that cannot be seen, or that reorder the text around them. */
export const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\uFEFF]/gu;

const SHORT_ESCAPES = new Map([
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

const escapeCharacter = (character: string): string =>
  SHORT_ESCAPES.get(character) ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const isIdentifier = (text: string): boolean => IDENTIFIER.test(text);

/** Keeps `${` and `%{` from starting a sequence. */
export const escapeSequences = (text: string): string => text.replace(/([$%])\{/g, '$1$1{');

/** A quoted string whose value is exactly this text. */
export function quoteString(text: string): string {
  return `"${escapeSequences(text).replace(/["\\]/g, '\\$&').replace(UNPRINTABLE, escapeCharacter)}"`;
}

/** An object's key: bare where that is safe with any version of Unicode, else quoted. */
export function printKey(key: string): string {
  return /^[A-Za-z_][\w-]*$/.test(key) && !['for', 'null', 'true', 'false'].includes(key)
    ? key
    : quoteString(key);
}
