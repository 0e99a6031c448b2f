import { Database, FileSearch } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { ActionMenu } from '../../components/action-menu.tsx';
import { Badge } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { matches } from '../../components/search-box.tsx';
import { StateBrowser } from '../../components/state-browser.tsx';
import { StateObject } from '../../components/state-object.tsx';
import { showScreen } from '../../stores/navigation.ts';
import { useStoredState } from '../../stores/state.ts';
import { chooseStateFile, useStateFile } from '../../stores/state-file.ts';

const OPEN = 'Open another state file…';

export function StateScreen(): ReactNode {
  const { view, failure } = useStoredState();
  const other = useStateFile(({ file }) => file?.name);
  const [filter, setFilter] = useState('');
  const [chosen, setChosen] = useState<string>();
  const objects = useMemo(() => view?.objects.filter(({ id }) => matches(id, filter)) ?? [], [view, filter]);
  const actions = [
    ...(other === undefined ? [] : [{ label: `Back to ${other}`, run: () => showScreen('drift') }]),
    { label: OPEN, run: chooseStateFile },
  ];
  const links = actions.map(({ label, run }) => (
    <Button key={label} variant="link" onPress={run}>
      {label}
    </Button>
  ));
  if (failure) {
    return (
      <Placeholder icon={Database} title="The state cannot be read" text="It is left exactly as it is.">
        {links}
      </Placeholder>
    );
  }
  if (!view) return <Loading>Reading the state…</Loading>;
  if (view.objects.length + view.outputs.length === 0) {
    return (
      <Placeholder icon={Database} title="Nothing in state" text="What you apply or import is listed here.">
        {links}
      </Placeholder>
    );
  }
  return (
    <StateBrowser
      {...{ objects, chosen }}
      outputs={view.outputs}
      filter={{ label: 'Filter objects', value: filter, onChange: setFilter }}
      onChoose={setChosen}
      whenEmpty="No object matches."
      tools={
        <ActionMenu actions={actions}>
          <IconButton icon={FileSearch} label="Other state files" />
        </ActionMenu>
      }
      badge={() => <Badge>state serial {view.serial}</Badge>}
    >
      {(object) => <StateObject object={object} isAlone />}
    </StateBrowser>
  );
}
