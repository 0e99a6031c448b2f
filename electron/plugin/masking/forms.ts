/** A shorter text, such as `test`, may be part of a word or an address by chance. */
export const SHORTEST_DISTINCTIVE = 8;

const URL_PASSWORD = /(?<=[a-z\d]:\/\/[^\s/:@"']{0,256}:)[^\s/"']{1,1024}(?=@)/gi;
const AFTER_SCHEME = /^(?:Bearer|Basic|Token) +(\S+)$/i;

/** The parts of base64 that depend on these bytes alone, wherever in a longer text they stand. */
function base64Forms(bytes: Buffer): string[] {
  const inner = [0, 1, 2].map((skipped) => {
    const rest = bytes.subarray(skipped);
    return rest.subarray(0, rest.length - (rest.length % 3)).toString('base64');
  });
  const usual = [bytes.toString('base64').replace(/=+$/, ''), ...inner];
  return [...usual, ...usual.map((form) => form.replaceAll('+', '-').replaceAll('/', '_'))];
}

/** As a secret may stand in a log or a message: plain, quoted, in a URL, in XML, in base64 or hex, and line by line. */
export function formsOf(secret: string): Set<string> {
  const bytes = Buffer.from(secret);
  const derived = [
    ...base64Forms(bytes),
    bytes.toString('hex'),
    ...secret.split('\n').map((line) => line.trim()),
    AFTER_SCHEME.exec(secret)?.[1] ?? '',
  ].filter(({ length }) => length >= SHORTEST_DISTINCTIVE);
  if (/^[\w.-]*$/.test(secret)) return new Set([secret, ...derived]);
  const quote = (text: string): string => JSON.stringify(text).slice(1, -1);
  // Go's JSON escapes these too.
  const quotedByGo = quote(secret).replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  const inForm = new URLSearchParams([['', secret]]).toString().slice(1);
  return new Set([
    secret,
    secret.normalize('NFC'),
    ...[quote(secret), quotedByGo].flatMap((quoted) => [quoted, quote(quoted)]),
    // The Plugin Framework's private state is JSON in base64.
    ...base64Forms(Buffer.from(quotedByGo)).filter(({ length }) => length >= SHORTEST_DISTINCTIVE),
    encodeURIComponent(bytes.toString()),
    inForm,
    // Go's query escaping.
    inForm.replaceAll('*', '%2A').replaceAll('%7E', '~'),
    secret
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      .replaceAll('"', '&#34;')
      .replaceAll("'", '&#39;'),
    ...derived,
  ]);
}

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;
/** A larger document is data, whose every string would crowd out the real secrets. */
const LONGEST_OPENED = 65_536;

/** What a provider may unpack from a secret and log alone: the text behind base64, and the strings of a JSON document. */
export function contentsOf(secret: string): string[] {
  if (secret.length > LONGEST_OPENED) return [];
  if (/^[A-Za-z\d+/]+={0,2}$/.test(secret)) {
    const decoded = Buffer.from(secret, 'base64').toString();
    const isText = decoded.length >= SHORTEST_DISTINCTIVE && !/[^\P{C}\s]|\ufffd/u.test(decoded);
    return isText ? [decoded, ...contentsOf(decoded)] : [];
  }
  if (!/^\s*[[{]/.test(secret)) return [];
  try {
    JSON.parse(secret);
  } catch {
    return [];
  }
  return Array.from(secret.matchAll(JSON_STRING), ([quoted, isKey]) =>
    isKey ? '' : (JSON.parse(quoted) as string),
  ).filter(({ length }) => length >= SHORTEST_DISTINCTIVE);
}

export type Span = readonly [start: number, end: number];

export function urlPasswordsIn(text: string): Span[] {
  if (!text.includes('@') || !text.includes('://')) return [];
  return Array.from(text.matchAll(URL_PASSWORD), ({ index, 0: found }) => [index, index + found.length]);
}
