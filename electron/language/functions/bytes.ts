import { isUtf8 } from 'node:buffer';
import { FunctionError, FunctionRefusal } from './definition.ts';

/** Strict, unlike `Buffer.from`: padding is required, and only line breaks may be in between. */
export function decodeBase64(text: string): Buffer {
  const joined = text.replace(/[\r\n]/g, '');
  if (joined.length % 4 !== 0 || /[^A-Za-z\d+/]/.test(joined.replace(/={1,2}$/, '')))
    throw new FunctionError('it is not valid Base64', 0);
  return Buffer.from(joined, 'base64');
}

export function decodeUtf8(bytes: Buffer, problem: string): string {
  if (!isUtf8(bytes)) throw new FunctionError(problem);
  return bytes.toString();
}

/** For the functions to which OpenTofu allows any bytes as a result, although a string can't hold them. */
export function decodeText(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new FunctionRefusal('the result is not UTF-8 text; keep such data in Base64');
  return bytes.toString();
}
