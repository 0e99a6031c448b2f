import { constants, createPrivateKey, type KeyObject, privateDecrypt } from 'node:crypto';
import { decodeBase64, decodeText } from './bytes.ts';
import { FunctionError } from './definition.ts';
import { type Family, textFunction } from './signature.ts';

const OPENSSH_KEY = /-----BEGIN OPENSSH PRIVATE KEY-----([^-]*)-----END/;

/** Reads the length-prefixed fields of SSH's wire format, from an offset. */
function* sshFields(bytes: Buffer, start: number, count: number): Generator<Buffer, void> {
  for (let offset = start, read = 0; read < count; read++) {
    const end = offset + 4 + bytes.readUInt32BE(offset);
    yield bytes.subarray(offset + 4, end);
    offset = end;
  }
}

/** The format that `ssh-keygen` writes, which Node doesn't read. */
function readOpenSshKey(bytes: Buffer): KeyObject {
  const header = 'openssh-key-v1\0'.length;
  const [cipher = '', derivation = '', options = ''] = sshFields(bytes, header, 3);
  const [, secret = Buffer.alloc(0)] = sshFields(
    bytes,
    header + cipher.length + derivation.length + options.length + 16,
    2,
  );
  const [, ...fields] = sshFields(secret, 8, 7);
  const [n = 0n, e = 0n, d = 0n, qi = 0n, p = 0n, q = 0n] = fields.map((field) =>
    BigInt(`0x${field.toString('hex')}`),
  );
  const encode = (integer: bigint): string => {
    const hex = integer.toString(16);
    return Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, 'hex').toString('base64url');
  };
  const parts = Object.entries({ n, e, d, p, q, qi, dp: d % (p - 1n), dq: d % (q - 1n) });
  return createPrivateKey({
    format: 'jwk',
    key: { kty: 'RSA', ...Object.fromEntries(parts.map(([name, part]) => [name, encode(part)])) },
  });
}

function readKey(pem: string): KeyObject {
  try {
    const openSsh = OPENSSH_KEY.exec(pem)?.[1];
    return openSsh
      ? readOpenSshKey(Buffer.from(openSsh, 'base64'))
      : createPrivateKey({ key: pem, passphrase: '' });
  } catch {
    throw new FunctionError('an RSA private key in PEM form, without a passphrase, is required', 1);
  }
}

function decrypt(ciphertext: string, pem: string): string {
  const [bytes, key] = [decodeBase64(ciphertext), readKey(pem)];
  const failure = new FunctionError('this key does not decrypt the ciphertext');
  let block: Buffer;
  try {
    // Node refuses to take off PKCS #1 v1.5 padding itself, because a server that does so can be used as an oracle.
    block = privateDecrypt({ key, padding: constants.RSA_NO_PADDING }, bytes);
  } catch {
    throw failure;
  }
  const paddingEnd = block.indexOf(0, 2);
  if (block.readUInt16BE(0) !== 2 || paddingEnd < 10) throw failure;
  return decodeText(block.subarray(paddingEnd + 1));
}

export const rsaFunctions: Family = { rsadecrypt: textFunction(['ciphertext', 'privatekey'], decrypt) };
