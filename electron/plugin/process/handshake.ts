import { X509Certificate } from 'node:crypto';
import { isLoopback } from '../../common/attach/reattach.ts';
import { fail } from '../../common/values/diagnostics.ts';

export interface Handshake {
  readonly protocol: 5 | 6;
  readonly network: 'unix' | 'tcp';
  readonly address: string;
  /** In PEM. A provider that names none speaks without TLS. */
  readonly certificate?: string;
}

export const looksLikeHandshake = (line: string): boolean => /^\d+\|\d+\|/.test(line);

/** Where the provider listens, which is worth knowing even if we then refuse to speak to it. */
export const announcedAddress = (line: string): string => line.split('|')[3] ?? '';

/** Reads `1|version|network|address|grpc|certificate`. */
export function parseHandshake(line: string, binary: string): Handshake {
  const [core, version, network, address = '', transport = 'netrpc', certificate] = line.trim().split('|');
  if (version !== '5' && version !== '6') {
    const advice =
      Number(version) < 5 ? ' It was built for Terraform 0.11 or earlier: use a newer release.' : '';
    fail(
      'Unsupported plugin protocol',
      `${binary} speaks protocol ${version}; only 5 and 6 are supported.${advice}`,
    );
  }
  if (core !== '1' || transport !== 'grpc') {
    fail(
      'Unsupported plugin protocol',
      `${binary} offers ${transport} with handshake ${core}; grpc with handshake 1 is needed.`,
    );
  }
  const invalid = (problem: string): never => fail('Invalid plugin handshake', `${binary} ${problem}.`);
  if (network !== 'unix' && !(network === 'tcp' && isLoopback(address))) {
    return invalid(`listens on ${network} ${address}, which is neither a socket file nor a loopback port`);
  }
  const handshake = { protocol: version === '5' ? 5 : 6, network, address } as const;
  if (!certificate) return handshake;
  try {
    return { ...handshake, certificate: new X509Certificate(Buffer.from(certificate, 'base64')).toString() };
  } catch {
    return invalid('sent a certificate that cannot be read');
  }
}
