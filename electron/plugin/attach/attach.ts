import type { Endpoint } from '../../common/attach/reattach.ts';
import { type ConnectOptions, connectProvider } from '../client.ts';
import type { Peer } from '../process/peer.ts';
import type { Provider } from '../provider.ts';
import type { Tap } from '../tap.ts';
import { Tenancy } from './tenancy.ts';

/** Nothing here has a time limit: the process may be paused in a debugger. */
export async function connectAttached(
  peer: Peer,
  endpoint: Endpoint,
  options: ConnectOptions,
): Promise<Provider> {
  const tenancy: Tenancy = new Tenancy(endpoint, peer.exited, () => provider.stopProvider({}));
  const given = options.tap;
  const tap: Tap | undefined = given && {
    begin: (start) => given.begin(start),
    output: (text) => given.output(text),
    connected: (details) => given.connected({ ...details, wire: details.wire && tenancy.wire(details.wire) }),
  };
  // Another build may listen on the same port by now, so no earlier schema is taken on trust.
  const provider = await connectProvider(peer, endpoint, { ...options, schema: undefined, tap });
  return tenancy.provider(provider);
}
