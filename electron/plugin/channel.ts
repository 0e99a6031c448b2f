import http2 from 'node:http2';
import net from 'node:net';
import tls from 'node:tls';
import { clientCertificate } from './process/certificate.ts';
import type { Handshake } from './process/handshake.ts';

// Node compiles a huge pattern in its first two checks. Done now, while a provider boots, it does not hold up connecting.
net.isIP('localhost');
net.isIP('localhost');

/** Providers sign with P-521, which Electron's TLS library refuses unless it is named. */
const SIGNATURE_ALGORITHMS = [
  'ecdsa_secp521r1_sha512',
  'ecdsa_secp384r1_sha384',
  'ecdsa_secp256r1_sha256',
  'rsa_pss_rsae_sha256',
  'rsa_pkcs1_sha256',
  'ed25519',
].join(':');

export const WINDOW_BYTES = 16 * 1024 * 1024;

/** Node's limits are for strangers, and far below what a large state or a long error needs. */
export const SESSION_OPTIONS = {
  maxSessionMemory: 4096,
  maxSendHeaderBlockLength: 2 ** 24,
  settings: { initialWindowSize: WINDOW_BYTES, maxHeaderListSize: 2 ** 24 },
};

/** Each side trusts only the certificate that the other named when the process started. */
export function contextTrusting(certificate: string): tls.SecureContext {
  return tls.createSecureContext({ ...clientCertificate(), ca: certificate, sigalgs: SIGNATURE_ALGORITHMS });
}

export function openSocket({ network, address, certificate }: Handshake): net.Socket {
  const colon = address.lastIndexOf(':');
  const target =
    network === 'unix'
      ? { path: address }
      : { host: address.slice(0, colon).replace(/^\[|\]$/g, ''), port: Number(address.slice(colon + 1)) };
  if (certificate === undefined) return net.connect(target);
  const secureContext = contextTrusting(certificate);
  return tls.connect({
    ...target,
    secureContext,
    servername: 'localhost',
    ALPNProtocols: ['h2'],
    rejectUnauthorized: true,
  });
}

/** Its failures are reported by each of its streams. */
export function openHttp2(handshake: Handshake): http2.ClientHttp2Session {
  const session = http2.connect(`${handshake.certificate === undefined ? 'http' : 'https'}://localhost`, {
    ...SESSION_OPTIONS,
    createConnection: () => openSocket(handshake),
  });
  session.on('error', () => undefined);
  session.once('connect', () => session.destroyed || session.setLocalWindowSize(WINDOW_BYTES));
  return session;
}
