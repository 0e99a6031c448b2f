import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

/** Both in PEM. */
export interface ClientCertificate {
  readonly cert: string;
  readonly key: string;
}

// A provider cannot start until it has our certificate, and a certificate library takes longer to load than
// most providers take to start. Only the key varies, so the few fields around it are written out here.
const TAGS = {
  integer: 0x02,
  bits: 0x03,
  oid: 0x06,
  text: 0x0c,
  shortTime: 0x17,
  time: 0x18,
  sequence: 0x30,
  set: 0x31,
};

function der(tag: keyof typeof TAGS, ...parts: (Uint8Array | string)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const size = body.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Uint8Array.of(TAGS[tag], ...length), body]);
}

function makeCertificate(): ClientCertificate {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const ecdsaWithSha256 = der('sequence', der('oid', Buffer.from('2a8648ce3d040302', 'hex')));
  const commonName = der('oid', Buffer.from('550403', 'hex'));
  const name = der('sequence', der('set', der('sequence', commonName, der('text', 'provider-workbench'))));
  const serial = der('integer', Uint8Array.of(1));
  // The key never leaves this process, so it need not expire, and a wrong clock does no harm.
  const validity = der('sequence', der('shortTime', '700101000000Z'), der('time', '99991231235959Z'));
  const key = publicKey.export({ type: 'spki', format: 'der' });
  const signed = der('sequence', serial, ecdsaWithSha256, name, validity, name, key);
  const signature = der('bits', Uint8Array.of(0), sign('sha256', signed, privateKey));
  return {
    cert: new X509Certificate(der('sequence', signed, ecdsaWithSha256, signature)).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}

let made: ClientCertificate | undefined;

/** The self-signed certificate that this process shows to all its providers. */
export const clientCertificate = (): ClientCertificate => (made ??= makeCertificate());
