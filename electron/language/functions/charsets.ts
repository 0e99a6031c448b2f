import { decodeBase64 } from './bytes.ts';
import { FunctionError, FunctionRefusal } from './definition.ts';
import { loadCharsetLibrary } from './libraries.cjs';
import { type Family, textFunction } from './signature.ts';

interface Charset {
  readonly encode: (text: string) => Buffer;
  readonly decode: (bytes: Buffer) => string;
}

const BYTE_ORDER_MARK = '\ufeff';
const REPLACEMENT = '\ufffd';

function utf16(order: 'le' | 'be'): Charset {
  return {
    encode: (text) => (order === 'le' ? Buffer.from(text, 'utf16le') : Buffer.from(text, 'utf16le').swap16()),
    decode: (bytes) => new TextDecoder(`utf-16${order}`, { ignoreBOM: true }).decode(bytes),
  };
}

const UNICODE: Readonly<Record<string, Charset>> = {
  '8': { encode: (text) => Buffer.from(text), decode: (bytes) => bytes.toString() },
  '16le': utf16('le'),
  '16be': utf16('be'),
  '16': {
    encode: (text) => utf16('be').encode(BYTE_ORDER_MARK + text),
    decode: (bytes) =>
      utf16(bytes[0] === 0xff && bytes[1] === 0xfe ? 'le' : 'be')
        .decode(bytes)
        .replace(/^\ufeff/, ''),
  },
};

/** The registered names of the one-byte encodings whose tables we have. */
const ONE_BYTE =
  /^(?:us-ascii|iso[-_]8859-(?:[1-9]|1[03-6])|latin[1-6]|windows-(?:874|125[0-8])|koi8-r|(?:ibm|cp)(?:437|85[025]|86[02356]))$/;
/** These leave the codes from 0x80 to 0x9f undefined. */
const WITHOUT_CONTROLS = /^(?:iso[-_]8859-(?:[2-8]|1[03-6])|latin[2346])$/;

function oneByte(name: string): Charset {
  const table = Array.from(
    loadCharsetLibrary().decode(Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)), name),
  );
  if (WITHOUT_CONTROLS.test(name)) table.fill(REPLACEMENT, 0x80, 0xa0);
  const byteOf = (character: string): number => {
    const byte = character === REPLACEMENT ? -1 : table.indexOf(character);
    if (byte < 0) throw new FunctionError('it has characters that this encoding lacks', 0);
    return byte;
  };
  return {
    encode: (text) => Buffer.from(Array.from(text, byteOf)),
    decode: (bytes) => Array.from(bytes, (byte) => table[byte]).join(''),
  };
}

const oneByteCharsets = new Map<string, Charset>();

function charsetNamed(given: string): Charset {
  const name = given.trim().toLowerCase();
  const unicode = UNICODE[/^(?:utf-|csutf)(8|16(?:le|be)?)$/.exec(name)?.[1] ?? ''];
  if (unicode) return unicode;
  if (ONE_BYTE.test(name)) {
    const charset = oneByteCharsets.get(name) ?? oneByte(name);
    oneByteCharsets.set(name, charset);
    return charset;
  }
  throw new FunctionRefusal(
    'the encoding must be UTF-8, UTF-16, UTF-16LE, UTF-16BE, US-ASCII, or an ISO-8859 or Windows code page. ' +
      'For another, convert the text beforehand and read it with filebase64',
  );
}

export const charsetFunctions: Family = {
  textencodebase64: textFunction(['string', 'encoding'], (text, name) =>
    charsetNamed(name).encode(text).toString('base64'),
  ),
  textdecodebase64: textFunction(['source', 'encoding'], (source, name) => {
    const text = charsetNamed(name).decode(decodeBase64(source));
    if (text.includes(REPLACEMENT))
      throw new FunctionError('it has bytes that this encoding does not define', 0);
    return text;
  }),
};
