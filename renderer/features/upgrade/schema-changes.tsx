import { CircleCheck, Funnel, SearchX } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { ToggleButton } from 'react-aria-components';
import {
  changeTitle,
  describeSchemaChange,
  IMPACT_TITLES,
  placeLabel,
} from '../../../electron/common/upgrades/describe-changes.ts';
import {
  countByImpact,
  findingKey,
  IMPACTS,
  keepPlaces,
  limitToEntries,
  type SchemaChange,
} from '../../../electron/common/upgrades/schema-diff.ts';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { matches, SearchBox } from '../../components/search-box.tsx';
import { Segments } from '../../components/segments.tsx';
import { call } from '../../stores/bridge.ts';
import { useLoaded } from '../../stores/use-loaded.ts';
import { ChangeDetail } from './change-detail.tsx';
import { ChangeList } from './change-list.tsx';
import { chosenPair, compare, useUpgrade } from './upgrade-store.ts';

function matching(changes: readonly SchemaChange[], query: string): readonly SchemaChange[] {
  if (query.trim() === '') return changes;
  return changes.flatMap((change) => {
    const words = `${changeTitle(change)} ${describeSchemaChange(change)}`;
    return keepPlaces([change], (place) => matches(`${words} ${placeLabel(place)}`, query));
  });
}

interface Props {
  readonly all: readonly SchemaChange[];
  /** The binaries that were compared, if both are on disk. */
  readonly pair?: ReturnType<typeof chosenPair>;
}

export function FoundChanges({ all, pair }: Props): ReactNode {
  const { impact, query } = useUpgrade();
  const onlyUsed = useUpgrade((state) => state.onlyUsed && pair !== undefined);
  const used = useLoaded(
    onlyUsed ? JSON.stringify(pair) : undefined,
    pair && (() => call('usedEntries', pair)),
  );
  const settledQuery = useDeferredValue(query);
  const [chosen, setChosen] = useState<string>();
  const found = useMemo(
    () => matching(onlyUsed ? limitToEntries(all, used.value ?? []) : all, settledQuery),
    [all, onlyUsed, used.value, settledQuery],
  );
  const shown = useMemo(
    () => found.filter((change) => impact === 'all' || change.impact === impact),
    [found, impact],
  );
  const counts = countByImpact(found);
  const selected = shown.find((change) => findingKey(change) === chosen) ?? shown[0];
  return (
    <>
      <div className="upgrade-main">
        <div className="upgrade-tools">
          <Segments
            label="Impact"
            value={impact}
            choices={[
              ['all', 'All'],
              ...IMPACTS.map(
                (each) => [each, `${IMPACT_TITLES[each]} ${counts[each].toLocaleString('en')}`] as const,
              ),
            ]}
            onChange={(choice) => useUpgrade.setState({ impact: choice })}
          />
          {pair && (
            <ToggleButton
              className="button used-toggle"
              isSelected={onlyUsed}
              onChange={(on) => useUpgrade.setState({ onlyUsed: on })}
            >
              <span className="used-box" aria-hidden />
              Only types in use
            </ToggleButton>
          )}
          <SearchBox
            label="Filter schema changes"
            icon={Funnel}
            value={query}
            onChange={(text) => useUpgrade.setState({ query: text })}
          />
        </div>
        <DiagnosticList diagnostics={used.failure} />
        {selected ? (
          <ChangeList changes={shown} selected={findingKey(selected)} onSelect={setChosen} />
        ) : onlyUsed && !used.value ? (
          !used.failure && <Loading>Reading the workspace…</Loading>
        ) : (
          <Placeholder icon={SearchX} title="No change matches" text="The filters leave every change out.">
            <Button onPress={() => useUpgrade.setState({ impact: 'all', onlyUsed: false, query: '' })}>
              Clear the filters
            </Button>
          </Placeholder>
        )}
      </div>
      {selected && <ChangeDetail change={selected} />}
    </>
  );
}

export function SchemaChanges(): ReactNode {
  const { value, failure } = useUpgrade(({ comparison }) => comparison) ?? {};
  const pair = chosenPair();
  if (failure) {
    return (
      <div className="pane stack">
        <DiagnosticList diagnostics={failure} />
        <div>
          <Button onPress={() => void compare()}>Compare again</Button>
        </div>
      </div>
    );
  }
  if (!value) return <Loading>Comparing the schemas…</Loading>;
  if (value.length > 0) return <FoundChanges all={value} pair={pair} />;
  return (
    <Placeholder
      icon={CircleCheck}
      title="The schemas are the same"
      text="A provider can still behave differently. Rehearse to find out."
    />
  );
}
