import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { stringType } from '../../common/values/type.ts';
import { stringValue } from '../../common/values/value.ts';
import { type FunctionDefinition, FunctionError, FunctionRefusal } from './definition.ts';
import { ofPath, useFile } from './files.ts';
import { loadBcryptLibrary } from './libraries.cjs';
import { type Family, impure, integerAt, number, text, textFunction, textOf } from './signature.ts';

type Notation = 'hex' | 'base64';

const textHash = (algorithm: string, notation: Notation): FunctionDefinition =>
  textFunction(['str'], (given) => createHash(algorithm).update(given).digest(notation));

/** Reads in pieces, since archives and images of any size are hashed. */
function fileHash(algorithm: string, notation: Notation): FunctionDefinition {
  const hashFile = (file: string): string => {
    const hash = createHash(algorithm);
    const piece = Buffer.allocUnsafe(1 << 16);
    const descriptor = fs.openSync(file, 'r');
    try {
      for (let length; (length = fs.readSync(descriptor, piece)) > 0;) hash.update(piece.subarray(0, length));
    } finally {
      fs.closeSync(descriptor);
    }
    return hash.digest(notation);
  };
  return ofPath((context, given) => useFile(context, given, hashFile));
}

const NAMESPACES = new Map(
  Object.entries({ dns: 0, url: 1, oid: 2, x500: 4 }).map(([name, digit]) => [
    name,
    `6ba7b81${digit}-9dad-11d1-80b4-00c04fd430c8`,
  ]),
);
const HYPHENATED = String.raw`([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})`;
const UUID = new RegExp(String.raw`^(?:(?:urn:uuid:)?${HYPHENATED}|.${HYPHENATED}.|([\da-f]{32}))$`, 'i');

function nameBasedUuid(namespace: string, name: string): string {
  const digits = UUID.exec(NAMESPACES.get(namespace) ?? namespace)
    ?.slice(1)
    .join('')
    .replaceAll('-', '');
  if (!digits) throw new FunctionError('it must be dns, url, oid, x500 or a UUID', 0);
  const bytes = createHash('sha1').update(digits, 'hex').update(name).digest();
  bytes[6] = (bytes.readUInt8(6) & 0x0f) | 0x50;
  bytes[8] = (bytes.readUInt8(8) & 0x3f) | 0x80;
  return bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const BCRYPT = { leastCost: 4, defaultCost: 10, bearableCost: 16, greatestCost: 31, maxBytes: 72 };

const bcrypt: FunctionDefinition = {
  parameters: [text('str')],
  variadic: number('cost'),
  returns: stringType,
  neverNull: true,
  call(args) {
    if (args.length > 2) throw new FunctionError('at most two arguments are allowed', 2);
    const given = args.length > 1 ? integerAt(args, 1) : BCRYPT.defaultCost;
    const cost = given < BCRYPT.leastCost ? BCRYPT.defaultCost : given;
    const password = textOf(args[0]);
    if (Buffer.byteLength(password) > BCRYPT.maxBytes)
      throw new FunctionError(`it can be at most ${BCRYPT.maxBytes} bytes long`, 0);
    if (cost > BCRYPT.greatestCost) throw new FunctionError(`it can be at most ${BCRYPT.greatestCost}`, 1);
    if (cost > BCRYPT.bearableCost)
      throw new FunctionRefusal(`the cost can be at most ${BCRYPT.bearableCost}`);
    const library = loadBcryptLibrary();
    return stringValue(
      library.hashSync(
        password,
        library.genSaltSync(cost).replace('$2b$', () => '$2a$'),
      ),
    );
  },
};

export const hashFunctions: Family = {
  md5: textHash('md5', 'hex'),
  sha1: textHash('sha1', 'hex'),
  sha256: textHash('sha256', 'hex'),
  sha512: textHash('sha512', 'hex'),
  base64sha256: textHash('sha256', 'base64'),
  base64sha512: textHash('sha512', 'base64'),
  filemd5: fileHash('md5', 'hex'),
  filesha1: fileHash('sha1', 'hex'),
  filesha256: fileHash('sha256', 'hex'),
  filesha512: fileHash('sha512', 'hex'),
  filebase64sha256: fileHash('sha256', 'base64'),
  filebase64sha512: fileHash('sha512', 'base64'),
  bcrypt: impure(bcrypt),
  uuid: impure(textFunction([], () => randomUUID())),
  uuidv5: textFunction(['namespace', 'name'], nameBasedUuid),
};
