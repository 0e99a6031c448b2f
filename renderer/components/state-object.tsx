import { Eraser, PencilLine, ShieldCheck, ShieldX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StateObjectView } from '../../electron/common/contract/runs.ts';
import { isBusy, useRun } from '../stores/run.ts';
import { editState } from '../stores/state.ts';
import { Badge } from './badges.tsx';
import { Button } from './buttons.tsx';
import { askFirst } from './confirmation.tsx';
import { SubjectLines } from './lines.tsx';

function rename(id: string): void {
  askFirst({
    title: `Rename ${id}?`,
    body: (
      <p>
        Only its address in state changes. Unless the configuration uses the new address too, the next plan
        destroys it.
      </p>
    ),
    input: { label: 'New address', initial: id },
    action: 'Rename',
    run: (to) => editState({ kind: 'rename', id, to }),
  });
}

const EDITS = {
  taint: { action: 'Taint', icon: ShieldX, effect: 'The next plan will destroy it and create it anew.' },
  untaint: { action: 'Untaint', icon: ShieldCheck, effect: 'Plans will treat it as healthy again.' },
  forget: {
    action: 'Forget',
    icon: Eraser,
    effect:
      'It leaves the state but is not destroyed. If it is still in the configuration, the next plan creates another.',
  },
};

const FORGETTING_DEPOSED =
  'It leaves the state, and no apply will destroy it. What took its place stays as it is.';

function EditButton({
  kind,
  object: { id, deposed },
}: {
  kind: keyof typeof EDITS;
  object: StateObjectView;
}): ReactNode {
  const { action, icon, effect } = EDITS[kind];
  const ask = (): void =>
    askFirst({
      title: `${action} ${id}?`,
      body: <p>{deposed ? FORGETTING_DEPOSED : effect}</p>,
      action,
      danger: kind !== 'untaint',
      run: () => editState({ kind, id }),
    });
  return (
    <Button icon={icon} onPress={ask}>
      {action}
    </Button>
  );
}

interface ValuesProps {
  readonly object: StateObjectView;
  /** Names the values of a state other than the workspace's. */
  readonly linesId?: string;
  /** The pane's heading names the object already. */
  readonly isAlone?: boolean;
  readonly children?: ReactNode;
}

export function ObjectBadges({ object: { tainted, deposed } }: { object: StateObjectView }): ReactNode {
  return (
    <>
      {tainted && <Badge tone="destroy">tainted</Badge>}
      {deposed && <Badge tone="update">awaits destruction</Badge>}
    </>
  );
}

export function StoredValues({ object, linesId, isAlone, children }: ValuesProps): ReactNode {
  const { id, provider, dependencies } = object;
  return (
    <section className="stack" aria-label={`State of ${id}`}>
      {isAlone && children}
      <div className="card">
        {!isAlone && (
          <header className="card-head">
            <span className="card-title ellipsis">{id}</span>
            <ObjectBadges object={object} />
          </header>
        )}
        <SubjectLines planId={linesId} keys={[id]} plain />
      </div>
      <dl className="facts">
        <dt>Provider</dt>
        <dd>{provider}</dd>
        {dependencies.length > 0 && <dt>Depends on</dt>}
        {dependencies.length > 0 && <dd>{dependencies.join(', ')}</dd>}
      </dl>
      {!isAlone && children}
    </section>
  );
}

/** One object in the workspace's state, with what can be done to it. */
export function StateObject({ object, isAlone }: Pick<ValuesProps, 'object' | 'isAlone'>): ReactNode {
  const { id, managed, deposed, tainted } = object;
  const busy = useRun(isBusy);
  return (
    <StoredValues {...{ object, isAlone }}>
      {deposed && (
        <p className="muted">A replacement set this old object aside. The next apply destroys it.</p>
      )}
      <fieldset className="row" disabled={busy}>
        {managed && !deposed && (
          <>
            <Button icon={PencilLine} onPress={() => rename(id)}>
              Rename
            </Button>
            <EditButton kind={tainted ? 'untaint' : 'taint'} object={object} />
          </>
        )}
        <EditButton kind="forget" object={object} />
      </fieldset>
    </StoredValues>
  );
}
