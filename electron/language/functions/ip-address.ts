export interface Address {
  readonly value: bigint;
  readonly bits: 32 | 128;
}

/** Its `value` is the network's first address. */
export interface Network extends Address {
  readonly length: number;
}

const join = (parts: readonly number[], width: bigint): bigint =>
  parts.reduce((whole, part) => (whole << width) | BigInt(part), 0n);

/** Leading zeros are allowed, and don't mean octal. */
function parseV4(text: string): bigint | undefined {
  const parts = /^\d+\.\d+\.\d+\.\d+$/.test(text) ? text.split('.').map(Number) : undefined;
  return parts?.every((part) => part <= 255) ? join(parts, 8n) : undefined;
}

function parseV6(text: string): bigint | undefined {
  const tail = text.slice(text.lastIndexOf(':') + 1);
  const v4 = parseV4(tail);
  const hex =
    v4 === undefined
      ? text
      : `${text.slice(0, -tail.length)}${(v4 >> 16n).toString(16)}:${(v4 & 0xffffn).toString(16)}`;
  const [before = [], after, ...more] = hex.split('::').map((side) => (side === '' ? [] : side.split(':')));
  const omitted = 8 - before.length - (after?.length ?? 0);
  if (more.length > 0 || (after ? omitted < 1 : omitted !== 0)) return undefined;
  const groups = [...before, ...Array<string>(omitted).fill('0'), ...(after ?? [])];
  if (!groups.every((group) => /^0*[\da-f]{1,4}$/i.test(group))) return undefined;
  return join(
    groups.map((group) => Number.parseInt(group, 16)),
    16n,
  );
}

export function parseAddress(text: string): Address | undefined {
  const bits = text.includes(':') ? 128 : 32;
  const value = bits === 32 ? parseV4(text) : parseV6(text);
  return value === undefined ? undefined : { value, bits };
}

export const sizeOf = ({ bits, length }: Network): bigint => 1n << BigInt(bits - length);

export function parseNetwork(text: string): Network | undefined {
  const [, written = '', length] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(written);
  if (!address || Number(length) > address.bits) return undefined;
  const network = { ...address, length: Number(length) };
  return { ...network, value: address.value - (address.value % sizeOf(network)) };
}

/** An IPv6 address of the form `::ffff:1.2.3.4` counts as that IPv4 address. */
export function unmapped(address: Address): Address {
  return address.value >> 32n === 0xffffn ? { value: address.value & 0xffffffffn, bits: 32 } : address;
}

export function formatAddress(address: Address): string {
  const { value, bits } = unmapped(address);
  const parts = (width: number): bigint[] =>
    Array.from({ length: bits / width }, (_, index) =>
      BigInt.asUintN(width, value >> BigInt(bits - width * (index + 1))),
    );
  if (bits === 32) return parts(8).join('.');
  const full = parts(16)
    .map((group) => group.toString(16))
    .join(':');
  const zeros = (run: RegExpExecArray): number => run[0].replaceAll(':', '').length;
  const [longest] = [...full.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)].sort((a, b) => zeros(b) - zeros(a));
  return longest ? `${full.slice(0, longest.index)}::${full.slice(longest.index + longest[0].length)}` : full;
}

export function formatNetwork(network: Network): string {
  return `${formatAddress(network)}/${network.length - (network.bits - unmapped(network).bits)}`;
}
