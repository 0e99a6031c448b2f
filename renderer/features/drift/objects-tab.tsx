import { Database, EyeOff } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { parseInstanceAddress } from '../../../electron/common/addresses/resource.ts';
import type { StateFileView, StateSetup } from '../../../electron/common/contract/drift.ts';
import type { StateObjectView } from '../../../electron/common/contract/runs.ts';
import { Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SearchedWords } from '../../components/line-values.tsx';
import { Placeholder, Spinner } from '../../components/placeholder.tsx';
import { StateBrowser } from '../../components/state-browser.tsx';
import { StoredValues } from '../../components/state-object.tsx';
import { call } from '../../stores/bridge.ts';
import { changeSetup, useStateFile } from '../../stores/state-file.ts';
import { OUTCOME_TONES } from './cards.tsx';
import { useFound } from './use-found.ts';

export const showUnmarked = (shows: boolean): Promise<void> => changeSetup(() => call('showUnmarked', shows));

function NoSchemaNote({
  setup,
  object,
}: {
  setup: StateSetup;
  object: StateObjectView | undefined;
}): ReactNode {
  const { unknownTypes, showsUnmarked, providers } = setup;
  const type = object && parseInstanceAddress(object.id.replace(/ \(deposed \w+\)$/, ''))?.type;
  const applies = object ? type !== undefined && unknownTypes.includes(type) : unknownTypes.length > 0;
  if (!applies || !providers) return undefined;
  return (
    <div className="card card-head schema-note">
      <EyeOff />
      <span className="grow">
        No schema says which values of {type ? <code>{type}</code> : 'some types'} are secret
        {showsUnmarked
          ? '. Only those that the state marks, or whose names suggest it, are hidden.'
          : ', so all are hidden, and not searched.'}
      </span>
      <Button variant="link" onPress={() => showUnmarked(!showsUnmarked)}>
        {showsUnmarked ? 'Hide unmarked values' : 'Show unmarked values'}
      </Button>
    </div>
  );
}

export function ObjectsTab({ file, setup }: { file: StateFileView; setup: StateSetup }): ReactNode {
  const all = useStateFile((state) => state.objects);
  const query = useStateFile((state) => state.query);
  const chosen = useStateFile((state) => state.chosenObject);
  const findings = useStateFile(({ drift }) => drift?.findings);
  const { keys, words, isSearching } = useFound(setup.linesId, query);
  const objects = useMemo(() => (keys ? all.filter(({ id }) => keys.has(id)) : all), [all, keys]);
  if (all.length + file.outputs.length === 0)
    return (
      <Placeholder icon={Database} title="Nothing in this state" text="It has no objects and no outputs." />
    );
  return (
    <SearchedWords value={words}>
      <StateBrowser
        {...{ objects, chosen }}
        outputs={file.outputs.filter((key) => keys?.has(key) ?? true)}
        linesId={setup.linesId}
        filter={{
          label: 'Search addresses and values',
          value: query,
          onChange: (typed) => useStateFile.setState({ query: typed }),
        }}
        onChoose={(chosenObject) => useStateFile.setState({ chosenObject })}
        whenEmpty="Nothing matches. Hidden values are never searched."
        tools={isSearching && <Spinner />}
        badge={(object) => {
          const outcome = findings?.find(({ id }) => id === object?.id)?.outcome;
          return outcome && <Badge tone={OUTCOME_TONES[outcome]}>{outcome}</Badge>;
        }}
        note={(object) => (
          <>
            <DiagnosticList diagnostics={file.notices} />
            {(object ?? objects.length === 0) && <NoSchemaNote {...{ setup, object }} />}
          </>
        )}
      >
        {(object) => <StoredValues object={object} linesId={setup.linesId} isAlone />}
      </StateBrowser>
    </SearchedWords>
  );
}
