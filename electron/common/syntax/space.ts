// HCL trims Unicode's White_Space. JavaScript's own `trim` differs on U+0085 and U+FEFF.
const SPACE = /\p{White_Space}/u;

export function trimSpaceStart(text: string): string {
  let start = 0;
  while (SPACE.test(text.charAt(start))) start++;
  return text.slice(start);
}

export function trimSpaceEnd(text: string): string {
  let end = text.length;
  while (SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export const trimSpace = (text: string): string => trimSpaceEnd(trimSpaceStart(text));
