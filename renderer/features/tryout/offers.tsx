import { Funnel } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import type { TryoutReference, TryoutView } from '../../../electron/common/contract/tryouts.ts';
import { TRYOUT_KINDS } from '../../../electron/common/tryouts/kinds.ts';
import { KIND_WORDS } from '../../../electron/common/schema/entries.ts';
import { referenceKey } from '../../../electron/common/schema/search/listing-types.ts';
import { Badge } from '../../components/badges.tsx';
import { Spinner } from '../../components/placeholder.tsx';
import { matches, SearchBox } from '../../components/search-box.tsx';
import { SideList } from '../../components/side-list.tsx';
import { call } from '../../stores/bridge.ts';
import { useSchemaBasis } from '../../stores/schemas.ts';
import { canBeTried, useTryoutPlace } from '../../stores/tryouts.ts';
import { type Loaded, useLoaded } from '../../stores/use-loaded.ts';
import { isWorking } from './actions.tsx';
import { useTryouts } from './store.ts';

const PAGE = 1000;

async function loadOffers(): Promise<TryoutReference[]> {
  const criteria = { query: '', kinds: TRYOUT_KINDS, grouping: 'kind' } as const;
  const offers: TryoutReference[] = [];
  for (let offset = 0, end = 1; offset < end; offset += PAGE) {
    const { rows, rowCount } = await call('listTypes', { criteria, offset, count: PAGE });
    offers.push(...rows.flatMap((row) => ('reference' in row ? row.reference : [])).filter(canBeTried));
    end = rowCount;
  }
  return offers;
}

/** All that the workspace's providers let one try. */
export const useOffers = (): Loaded<readonly TryoutReference[]> => useLoaded(useSchemaBasis(), loadOffers);

function Note({ reference }: { reference: TryoutReference }): ReactNode {
  const view: TryoutView | undefined = useTryouts(
    ({ outcomes }) => outcomes.get(referenceKey(reference))?.view,
  );
  if (isWorking(view)) return <Spinner />;
  if (view?.status === 'open' || view?.status === 'planned')
    return <Badge tone="accent">{view.status}</Badge>;
  // A function's name does not say whose it is.
  return (
    !reference.type.startsWith(`${reference.provider}_`) && (
      <span className="offer-provider ellipsis">{reference.provider}</span>
    )
  );
}

export function OfferList({ offers }: { offers: readonly TryoutReference[] }): ReactNode {
  const { reference: selected, query } = useTryoutPlace();
  const words = useDeferredValue(query);
  const sections = useMemo(
    () =>
      TRYOUT_KINDS.map((kind) => ({
        id: KIND_WORDS[kind].many,
        items: offers
          .filter(
            (offer) =>
              offer.kind === kind &&
              matches(`${offer.provider} ${offer.type} ${KIND_WORDS[kind].many}`, words),
          )
          .map((reference) => ({
            id: referenceKey(reference),
            label: reference.type,
            reference,
            note: <Note reference={reference} />,
          })),
      })),
    [offers, words],
  );
  const openFirst = (): void => {
    const [first] = sections.flatMap(({ items }) => items);
    if (first) useTryoutPlace.setState({ reference: first.reference });
  };
  return (
    <>
      <div className="side-tools">
        <SearchBox
          label="Find something to try"
          placeholder="Filter"
          icon={Funnel}
          value={query}
          onChange={(text) => useTryoutPlace.setState({ query: text })}
          onKeyDown={({ key }) => key === 'Enter' && openFirst()}
        />
      </div>
      <SideList
        label="Things to try"
        sections={sections}
        selected={selected && referenceKey(selected)}
        onSelect={({ reference }) => useTryoutPlace.setState({ reference })}
        whenEmpty={offers.length === 0 ? 'Nothing to try.' : 'Nothing matches.'}
      />
    </>
  );
}
