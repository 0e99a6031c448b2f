import { formatAddress, formatModulePath, type InstanceAddress } from '../../common/addresses/resource.ts';
import type { StateEntry } from '../plan/moves.ts';

const resourceOf = (address: InstanceAddress): string => formatAddress({ ...address, key: undefined });

/**
 * A move is called off if the state has anything in the resource or module that it leads to, and its objects are then
 * destroyed. Gives an object whose move a new one at an address might stop.
 */
export function pendingMoves(
  entries: readonly StateEntry[],
): (address: InstanceAddress) => InstanceAddress | undefined {
  const arriving = new Map<string, InstanceAddress>();
  for (const { address, previousAddress } of entries) {
    if (!previousAddress) continue;
    const module = formatModulePath(address.module);
    if (resourceOf(address) !== resourceOf(previousAddress))
      arriving.set(resourceOf(address), previousAddress);
    if (address.module.length > 0 && module !== formatModulePath(previousAddress.module))
      arriving.set(module, previousAddress);
  }
  return (address) => arriving.get(resourceOf(address)) ?? arriving.get(formatModulePath(address.module));
}
