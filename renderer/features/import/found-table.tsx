import { Funnel, Plus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { DiscoveryStanding, FoundView, Listing } from '../../../electron/common/contract/imports.ts';
import { withoutDraftPlace } from '../../../electron/common/forms/draft-body.ts';
import { hasErrors } from '../../../electron/common/values/diagnostics.ts';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Spinner } from '../../components/placeholder.tsx';
import { matches, SearchBox } from '../../components/search-box.tsx';
import { addPicked, pick, useDiscovery } from './discovery-store.ts';
import { identityText } from './object-text.ts';
import { type Column, RowTable, TickAll } from './row-table.tsx';
import { SettingsButton } from './settings-button.tsx';
import { StatusLabel } from './statuses.tsx';
import { useRequiredMembers } from './use-providers.ts';

function outcomeOf({ phase, listing, diagnostics }: DiscoveryStanding, count: number): string {
  const found = countOf(count, 'object');
  if (phase === 'listing') return count === 0 ? 'Asking the provider…' : `${found} so far`;
  if (phase === 'stopped') return count === 0 ? 'Stopped' : `Stopped after ${found}. There may be more.`;
  if (hasErrors(diagnostics)) return count === 0 ? 'The listing failed' : `${found}, with errors`;
  return count === listing?.limit ? `${found}, which is the limit. There may be more.` : `${found} found`;
}

function whyEmpty({ phase, diagnostics }: DiscoveryStanding): string | undefined {
  if (phase === 'listing' || hasErrors(diagnostics)) return undefined;
  return phase === 'stopped'
    ? 'No object had come yet. There may be some.'
    : 'Nothing was found. The filter and the provider’s settings decide where it looks.';
}

const textCell = (text: string, className = ''): ReactNode => (
  <span className={`ellipsis ${className}`} title={text}>
    {text}
  </span>
);

function SelectAll({ shown }: { shown: readonly FoundView[] }): ReactNode {
  const picked = useDiscovery((discovery) => discovery.picked);
  const free = shown.filter(({ known }) => !known);
  const count = free.filter(({ key }) => picked.has(key)).length;
  return (
    <TickAll
      label="Select all"
      count={count}
      total={free.length}
      onChange={(isOn) => pick(isOn ? free : shown, isOn)}
    />
  );
}

export function FoundTable({ listing }: { listing: Listing }): ReactNode {
  const { found, picked, query, standing } = useDiscovery();
  const [current, setCurrent] = useState<number>();
  const first = useRequiredMembers(listing.type);
  const shown = useMemo(
    () => found.filter(({ displayName, identity }) => matches(`${displayName} ${identity}`, query)),
    [found, query],
  );
  const toggle = (row: FoundView, isRange = false): void => {
    const at = shown.indexOf(row);
    const from = isRange ? shown.findIndex(({ key }) => key === current) : -1;
    pick(
      from < 0
        ? [row]
        : shown.slice(Math.min(from, at), Math.max(from, at) + 1).filter(({ known }) => !known),
      !picked.has(row.key),
    );
  };
  const columns: Column<FoundView>[] = [
    {
      title: 'Selected',
      heading: <SelectAll shown={shown} />,
      width: '28px',
      cell: ({ key, displayName }) => (
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={`Select ${displayName}`}
          checked={picked.has(key)}
          readOnly
        />
      ),
    },
    { title: 'Object', width: 'minmax(0, 3fr)', cell: ({ displayName }) => textCell(displayName) },
    {
      title: 'Identity',
      width: 'minmax(0, 3fr)',
      cell: ({ identity }) => textCell(identityText(identity, first), 'mono muted'),
    },
    {
      title: 'Block name',
      width: 'minmax(132px, 2fr)',
      cell: ({ name, known }) =>
        known ? (
          <span title={known.note}>
            <StatusLabel
              status={known.status}
              words={known.status === 'duplicate' ? 'in the list' : undefined}
            />
          </span>
        ) : (
          textCell(name, 'mono')
        ),
    },
  ];
  return (
    <div className="import-column">
      <div className="import-bar">
        <div className="import-chips">
          <strong className="mono">{listing.type}</strong>
          {standing.phase === 'listing' && <Spinner />}
          <span className="muted" role="status">
            {outcomeOf(standing, found.length)}
          </span>
        </div>
        {standing.phase === 'listed' && (found.length === 0 || hasErrors(standing.diagnostics)) && (
          <SettingsButton configuration={listing.provider} />
        )}
        <SearchBox
          label="Filter objects"
          icon={Funnel}
          value={query}
          onChange={(text) => useDiscovery.setState({ query: text })}
        />
      </div>
      {standing.diagnostics.length > 0 && (
        <div className="import-problems" role="region" aria-label="Problems of the listing" tabIndex={0}>
          <DiagnosticList diagnostics={standing.diagnostics.map(withoutDraftPlace)} />
        </div>
      )}
      <RowTable
        label="Objects found"
        rows={shown}
        columns={columns}
        current={current}
        onCurrent={setCurrent}
        isPicked={({ key }) => picked.has(key)}
        onClick={toggle}
        keys={{ ' ': toggle }}
        empty={found.length > 0 ? 'No object matches the filter.' : whyEmpty(standing)}
      />
      <footer className="import-foot">
        <span className="muted grow">
          {picked.size > 0
            ? `${picked.size} of ${found.length} selected`
            : found.length > 0 && 'Select the objects to import.'}
        </span>
        <Button variant="primary" icon={Plus} onPress={addPicked} isDisabled={picked.size === 0}>
          {picked.size === 0 ? 'Add to the list' : `Add ${picked.size} to the list`}
        </Button>
      </footer>
    </div>
  );
}
