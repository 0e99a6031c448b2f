import { listType, stringType } from '../../common/values/type.ts';
import { stringValue, type Value } from '../../common/values/value.ts';
import { FunctionError, FunctionRefusal } from './definition.ts';
import {
  type Address,
  formatAddress,
  formatNetwork,
  type Network,
  parseAddress,
  parseNetwork,
  sizeOf,
  unmapped,
} from './ip-address.ts';
import {
  bigIntegerAt,
  type Family,
  integerAt,
  number,
  stringList,
  text,
  textFunction,
  textOf,
  textPredicate,
} from './signature.ts';

function readNetwork(prefix: string, position = 0): Network {
  const network = parseNetwork(prefix);
  if (!network) throw new FunctionError('a prefix such as 10.0.0.0/16 or fd00::/56 is required', position);
  return network;
}

function extend(network: Network, newBits: number, position: number): Network {
  const length = network.length + newBits;
  if (length > network.bits)
    throw new FunctionError(
      `it would make the prefix longer than the address's ${network.bits} bits`,
      position,
    );
  if (length < 0) throw new FunctionError('it would give the prefix a negative length', position);
  return { ...network, length };
}

function host(args: readonly Value[]): Value {
  const network = readNetwork(textOf(args[0]));
  const given = bigIntegerAt(args, 1);
  const offset = given < 0n ? sizeOf(network) + given : given;
  if (offset < 0n || offset >= sizeOf(network))
    throw new FunctionError('the network has no host with that number', 1);
  return stringValue(formatAddress({ ...network, value: network.value + offset }));
}

function subnet(args: readonly Value[]): Value {
  const network = readNetwork(textOf(args[0]));
  const part = extend(network, integerAt(args, 1), 1);
  const offset = bigIntegerAt(args, 2) * sizeOf(part);
  if (offset < 0n || (offset > 0n && part.length < network.length))
    throw new FunctionRefusal(
      'with a negative argument OpenTofu gives an address outside the network; count from zero',
    );
  if (offset >= sizeOf(network))
    throw new FunctionError('the new bits leave no room for a subnet with that number', 2);
  return stringValue(formatNetwork({ ...part, value: network.value + offset }));
}

function subnets(args: readonly Value[]): Value {
  const network = readNetwork(textOf(args[0]));
  let free = network.value;
  const parts = args.slice(1).map((_, index) => {
    const position = index + 1;
    const newBits = integerAt(args, position);
    if (newBits < 1 || newBits > 32) throw new FunctionError('it must be from 1 to 32', position);
    if (network.value === 0n)
      throw new FunctionError("a network that starts at address zero can't be divided", 0);
    const part = extend(network, newBits, position);
    const size = sizeOf(part);
    const value = ((free + size - 1n) / size) * size;
    free = value + size;
    if (free > network.value + sizeOf(network))
      throw new FunctionError('the network has no room left for this subnet', position);
    return formatNetwork({ ...part, value });
  });
  return stringList(parts);
}

function ends(network: Network): Address[] {
  return [network, { ...network, value: network.value + sizeOf(network) - 1n }].map(unmapped);
}

function contains(prefix: string, candidate: string): boolean {
  const container = readNetwork(prefix);
  const address = parseAddress(candidate);
  const inner = address ? [unmapped(address)] : ends(readNetwork(candidate, 1));
  const { value: first, bits } = unmapped(container);
  if (inner[0]?.bits !== bits) throw new FunctionError('one argument is IPv4 and the other IPv6');
  return inner.every(({ value }) => value >= first && value < first + sizeOf(container));
}

export const networkFunctions: Family = {
  cidrhost: {
    parameters: [text('prefix'), number('hostnum')],
    returns: stringType,
    neverNull: true,
    call: host,
  },
  cidrsubnet: {
    parameters: [text('prefix'), number('newbits'), number('netnum')],
    returns: stringType,
    neverNull: true,
    call: subnet,
  },
  cidrsubnets: {
    parameters: [text('prefix')],
    variadic: number('newbits'),
    returns: listType(stringType),
    neverNull: true,
    call: subnets,
  },
  cidrcontains: {
    ...textPredicate(['containing_prefix', 'contained_ip_or_prefix'], contains),
    neverNull: false,
  },
  cidrnetmask: textFunction(['prefix'], (prefix) => {
    const network = readNetwork(prefix);
    if (unmapped(network).bits !== 32) throw new FunctionError('only an IPv4 prefix has a netmask', 0);
    return formatAddress({ ...network, value: (1n << BigInt(network.bits)) - sizeOf(network) });
  }),
};
