import { gunzipSync } from 'node:zlib';
import { decodeBase64, decodeText, decodeUtf8 } from './bytes.ts';
import { FunctionError, FunctionRefusal } from './definition.ts';
import { gzip } from './gzip/gzip.ts';
import { type Family, markedWhenKnown, textFunction } from './signature.ts';

const MAX_UNZIPPED_BYTES = 256 * 1024 * 1024;

function gunzip(given: string): string {
  const zipped = decodeBase64(given);
  let bytes: Buffer;
  try {
    bytes = gunzipSync(zipped, { maxOutputLength: MAX_UNZIPPED_BYTES });
  } catch (error) {
    if (error instanceof RangeError)
      throw new FunctionRefusal(`the result can be at most ${MAX_UNZIPPED_BYTES / 1024 ** 2} MB`);
    throw new FunctionError('it is not gzip data', 0);
  }
  return decodeText(bytes);
}

function urlEncode(given: string): string {
  const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(given)
    .replace(/[!'()*]/g, escape)
    .replaceAll('%20', '+');
}

function urlDecode(given: string): string {
  if (/%(?![\da-f]{2})/i.test(given))
    throw new FunctionError('a % must be followed by two hexadecimal digits', 0);
  return given
    .replaceAll('+', ' ')
    .replace(/(?:%..)+/g, (run) => decodeText(Buffer.from(run.replaceAll('%', ''), 'hex')));
}

export const encodingFunctions: Family = {
  base64encode: textFunction(['str'], (given) => Buffer.from(given).toString('base64')),
  base64decode: markedWhenKnown(
    textFunction(['str'], (given) => decodeUtf8(decodeBase64(given), 'the decoded bytes are not UTF-8 text')),
  ),
  base64gzip: textFunction(['str'], (given) => gzip(Buffer.from(given)).toString('base64')),
  base64gunzip: markedWhenKnown(textFunction(['str'], gunzip)),
  urlencode: textFunction(['str'], urlEncode),
  urldecode: textFunction(['str'], urlDecode),
};
