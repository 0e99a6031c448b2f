import { Radar, Square } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Input, Label, NumberField } from 'react-aria-components';
import {
  type ImportProviderView,
  type Listing,
  MAX_LISTED,
} from '../../../electron/common/contract/imports.ts';
import type { ProviderView } from '../../../electron/common/contract/providers.ts';
import { DRAFT_FILE } from '../../../electron/common/forms/draft-body.ts';
import type { Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { DraftForm } from '../../components/draft-form.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { attempt } from '../../stores/failure.ts';
import { showScreen } from '../../stores/navigation.ts';
import { useEntry } from '../../stores/schemas.ts';
import { hasSchema, useWorkspace } from '../../stores/workspace.ts';
import { CompletionBox } from './completion-box.tsx';
import { changeForm, discover, reloadDiscovery, stopDiscovery, useDiscovery } from './discovery-store.ts';
import { FoundTable } from './found-table.tsx';
import { showTab } from './list-store.ts';
import { localName, useAliases, useImportProviders } from './use-providers.ts';

const namesOf = (providers: readonly { name: string }[]): string =>
  new Intl.ListFormat('en-GB').format(providers.map(({ name }) => name));

const isOfFilter = ({ range }: Diagnostic): boolean => range?.file === DRAFT_FILE;

function whyNoLists(
  working: readonly ImportProviderView[],
  absent: readonly ProviderView[],
): { title: string; lack: string } {
  if (absent.length > 0)
    return {
      title: 'Nothing can be listed yet',
      lack: `The ${absent.length === 1 ? 'provider' : 'providers'} ${namesOf(absent)} cannot start.`,
    };
  const also = 'Objects can also be imported by their ids.';
  if (working.length === 0)
    return {
      title: 'This workspace has no provider yet',
      lack: `Add one, and it can list its objects here. ${also}`,
    };
  const isOne = working.length === 1;
  return {
    title: 'No provider here can list its objects',
    lack: `The installed ${isOne ? 'version' : 'versions'} of ${namesOf(working)} ${isOne ? 'has' : 'have'} no list resources, which a later one may add. ${also}`,
  };
}

function NoLists({ providers }: { providers: readonly ImportProviderView[] }): ReactNode {
  const absent = (useWorkspace((state) => state.providers) ?? []).filter((each) => !hasSchema(each));
  const isNone = providers.length + absent.length === 0;
  const { title, lack } = whyNoLists(providers, absent);
  return (
    <Placeholder icon={Radar} title={title} text={lack}>
      <div className="row">
        <Button variant={isNone ? 'primary' : 'plain'} onPress={() => showScreen('providers')}>
          {isNone ? 'Find or install a provider' : 'See the providers'}
        </Button>
        <Button onPress={() => showTab('paste')}>Paste ids</Button>
      </div>
    </Placeholder>
  );
}

function Filter({
  listing,
  onUnfinished,
}: {
  listing: Listing;
  onUnfinished: (is: boolean) => void;
}): ReactNode {
  const { provider, type, filter } = listing;
  const { value, failure } = useEntry({ provider: localName(provider), kind: 'list', type });
  const standing = useDiscovery((discovery) => discovery.standing);
  if (!value || !('block' in value.entry)) return <DiagnosticList diagnostics={failure} />;
  const { block } = value.entry;
  if (block.attributes.size + block.blocks.size === 0)
    return <p className="help">This type has no filter.</p>;
  const isCurrent = standing.listing?.type === type && standing.listing.filter === filter;
  return (
    <DraftForm
      key={type}
      label="Filter"
      schema={block}
      text={filter}
      onChange={(text) => changeForm({ filter: text })}
      problems={isCurrent ? standing.diagnostics.filter(isOfFilter) : undefined}
      onUnfinished={onUnfinished}
    />
  );
}

function ListingForm({ providers }: { providers: readonly ImportProviderView[] }): ReactNode {
  const form = useDiscovery((discovery) => discovery.form);
  const isListing = useDiscovery(({ standing }) => standing.phase === 'listing');
  const [isUnfinished, setUnfinished] = useState(false);
  const owners = providers.filter(({ lists }) => lists.includes(form.type)).map(({ name }) => name);
  const configurations = [...owners, ...useAliases().filter((alias) => owners.includes(localName(alias)))];
  const provider = form.provider || (owners[0] ?? '');
  const listing = configurations.includes(provider) ? { ...form, provider } : undefined;
  const types = [...new Set(providers.flatMap(({ lists }) => lists))];
  const lacking = providers.filter(({ lists }) => lists.length === 0);
  return (
    <>
      <div className="stack listing-fields">
        <CompletionBox
          label="What to list"
          placeholder={types.length === 1 ? 'Choose a type' : `One of ${types.length} types`}
          choices={types}
          value={form.type}
          onChange={(type) => type !== form.type && changeForm({ type, filter: '', provider: '' })}
        />
        {!listing && lacking.length > 0 && <p className="help">No list resources in {namesOf(lacking)}.</p>}
        {configurations.length > 1 && (
          <CompletionBox
            label="Provider configuration"
            placeholder={owners[0]}
            choices={configurations}
            value={form.provider}
            onChange={(chosen) => changeForm({ provider: chosen })}
          />
        )}
        {listing && <Filter listing={listing} onUnfinished={setUnfinished} />}
      </div>
      <footer className="import-foot">
        <NumberField
          className="row grow"
          minValue={1}
          maxValue={MAX_LISTED}
          step={1}
          value={form.limit}
          onChange={(limit) => changeForm({ limit: limit || form.limit })}
        >
          <Label>At most</Label>
          <Input className="input mono limit" />
        </NumberField>
        <Button
          variant={isListing ? 'plain' : 'primary'}
          icon={isListing ? Square : Radar}
          isDisabled={!isListing && (!listing || isUnfinished)}
          onPress={() => (isListing ? stopDiscovery() : listing && discover(listing))}
        >
          {isListing ? 'Stop' : 'List'}
        </Button>
      </footer>
    </>
  );
}

export function DiscoveryView(): ReactNode {
  const { value: providers, failure } = useImportProviders();
  const listing = useDiscovery(({ standing }) => standing.listing);
  useEffect(() => void attempt(reloadDiscovery), []);
  if (failure)
    return (
      <Placeholder icon={Radar} title="The providers’ schemas cannot be read">
        <DiagnosticList diagnostics={failure} />
      </Placeholder>
    );
  if (!providers) return <Loading>Reading the schemas…</Loading>;
  if (providers.every(({ lists }) => lists.length === 0)) return <NoLists providers={providers} />;
  return (
    <>
      <SidePane label="Listing" side="left" className="sidebar import-side listing-side">
        <ListingForm providers={providers} />
      </SidePane>
      {listing ? (
        <FoundTable listing={listing} />
      ) : (
        <Placeholder
          icon={Radar}
          title="See what exists"
          text="Choose a type and press List. Only then is the provider configured, as it is for a plan. Listing changes nothing."
        />
      )}
    </>
  );
}
