import { Plug, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProviderView } from '../../../electron/common/contract/providers.ts';
import { ENTRY_KINDS, type EntryKind, KIND_WORDS } from '../../../electron/common/schema/entries.ts';
import { type ProviderSummary, referenceKey } from '../../../electron/common/schema/search/listing-types.ts';
import { AbsentProvider } from '../../components/absent-provider.tsx';
import { Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { call } from '../../stores/bridge.ts';
import { attempt } from '../../stores/failure.ts';
import { showScreen, useNavigation } from '../../stores/navigation.ts';
import { addProvider, choose } from '../../stores/opening.ts';
import { NO_FILTERS, setFilters, visit } from '../../stores/schema-browser.ts';
import { useSchemaBasis } from '../../stores/schemas.ts';
import { useLoaded } from '../../stores/use-loaded.ts';
import { hasSchema, useWorkspace } from '../../stores/workspace.ts';
import { listService, reloadSchemas } from './actions.ts';
import { useFavourites } from './favourites.ts';
import { formatCount, KindIcon } from './marks.tsx';
import { SharingButtons } from './toolbar.tsx';

const FEW_SERVICES = 36;

function Services({
  summary: { provider, services, serviceCount },
}: {
  summary: ProviderSummary;
}): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (serviceCount < 2) return undefined;
  const largest = new Set(services.toSorted((a, b) => b.count - a.count).slice(0, FEW_SERVICES));
  const listed = showsAll ? services : services.filter((service) => largest.has(service));
  return (
    <div>
      <div className="row">
        <h3 className="caption grow">
          {listed.length < serviceCount ? `Largest of ${formatCount(serviceCount)} services` : 'Services'}
        </h3>
        {services.length > FEW_SERVICES && (
          <Button variant="link" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : 'Show more'}
          </Button>
        )}
      </div>
      <div className="service-grid">
        {listed.map(({ name, count }) => (
          <button key={name} className="service" title={name} onClick={() => listService(provider, name)}>
            <span className="ellipsis">{name}</span> <span className="muted">{formatCount(count)}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

function ProviderCard({
  view,
  summary,
}: {
  view: ProviderView;
  summary: ProviderSummary | undefined;
}): ReactNode {
  const { name, source, version, problems } = view;
  const showKind = (kind: EntryKind): void => {
    if (kind === 'provider') return visit({ reference: { provider: name, kind, type: name } });
    setFilters({ ...NO_FILTERS, kinds: [kind] });
    useNavigation.setState({ typeQuery: '' });
  };
  return (
    <section className="card provider-card" aria-label={`Provider ${name}`}>
      <header className="card-head">
        <h2 className="card-title">{name}</h2>
        {version !== undefined && <Badge>{version}</Badge>}
        <span className="muted ellipsis grow" title={source}>
          {source}
        </span>
        {summary && <SharingButtons provider={name} />}
      </header>
      {hasSchema(view) ? (
        <DiagnosticList diagnostics={problems} />
      ) : (
        <div className="diagnostics">
          <AbsentProvider provider={view} consequence="Its types are listed once it can start." />
        </div>
      )}
      {summary && (
        <div className="card-body stack">
          <div className="kind-tiles">
            {ENTRY_KINDS.filter((kind) => summary.kindCounts.has(kind)).map((kind) => (
              <button key={kind} className="kind-tile" onClick={() => showKind(kind)}>
                <KindIcon kind={kind} />
                {kind !== 'provider' && (
                  <strong>{formatCount(summary.kindCounts.get(kind) ?? 0)}</strong>
                )}{' '}
                {KIND_WORDS[kind][summary.kindCounts.get(kind) === 1 ? 'one' : 'many']}
              </button>
            ))}
          </div>
          <Services summary={summary} />
        </div>
      )}
    </section>
  );
}

function Favourites(): ReactNode {
  const favourites = useFavourites();
  if (favourites.length === 0) return undefined;
  return (
    <section className="stack">
      <h2 className="caption">Favourites</h2>
      <div className="kind-tiles">
        {favourites.map((reference) => (
          <button
            key={referenceKey(reference)}
            className="kind-tile mono"
            title={KIND_WORDS[reference.kind].one}
            onClick={() => visit({ reference })}
          >
            <KindIcon kind={reference.kind} />
            {reference.type}
          </button>
        ))}
      </div>
    </section>
  );
}

export function Overview(): ReactNode {
  const providers = useWorkspace((state) => state.providers);
  const { value: summaries, failure } = useLoaded(useSchemaBasis(), () => call('schemaSummaries'));
  if (failure) return <DiagnosticList diagnostics={failure} />;
  if (providers?.length === 0) {
    return (
      <Placeholder
        icon={Plug}
        title="No provider yet"
        text="Its resources and data sources will be listed here."
      >
        <div className="row">
          <Button variant="primary" onPress={() => showScreen('providers')}>
            Find or install a provider
          </Button>
          <Button onPress={() => choose('binary', addProvider)}>Add a provider binary…</Button>
        </div>
      </Placeholder>
    );
  }
  if (!providers || !summaries) return <Loading>Reading the schema…</Loading>;
  return (
    <div className="schema-overview stack">
      <header className="row">
        <div className="grow">
          <h1>Choose a type</h1>
          <p className="muted">Search by a name, by an attribute or by words from a description.</p>
        </div>
        <Button icon={RefreshCw} onPress={() => attempt(reloadSchemas)}>
          Reload schemas
        </Button>
      </header>
      <Favourites />
      {providers.map((view) => (
        <ProviderCard
          key={view.name}
          view={view}
          summary={summaries.find(({ provider }) => provider === view.name)}
        />
      ))}
    </div>
  );
}
