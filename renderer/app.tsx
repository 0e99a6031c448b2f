import type { ComponentType, ReactNode } from 'react';
import { ErrorBoundary } from './components/error-boundary.tsx';
import { AttachDialogs } from './features/calls/attach/attach-dialogs.tsx';
import { CallsScreen } from './features/calls/calls-screen.tsx';
import { DriftScreen } from './features/drift/drift-screen.tsx';
import { ImportScreen } from './features/import/import-screen.tsx';
import { PlanFileScreen } from './features/plan/plan-file-screen.tsx';
import { PlanScreen } from './features/plan/plan-screen.tsx';
import { ProvidersScreen } from './features/providers/providers-screen.tsx';
import { SchemaScreen } from './features/schema/schema-screen.tsx';
import { DropTarget } from './features/shell/drop-target.tsx';
import { Overlays } from './features/shell/overlays.tsx';
import { Shell } from './features/shell/shell.tsx';
import { Standalone } from './features/shell/standalone.tsx';
import { StateScreen } from './features/state/state-screen.tsx';
import { TryoutScreen } from './features/tryout/tryout-screen.tsx';
import { UpgradeScreen } from './features/upgrade/upgrade-screen.tsx';
import { WelcomeScreen } from './features/welcome/welcome-screen.tsx';
import { WorkspaceScreen } from './features/workspace/workspace-screen.tsx';
import { type Screen, useNavigation } from './stores/navigation.ts';
import { useOpening } from './stores/opening.ts';
import { usePlanFile } from './stores/plan-file.ts';
import { useWorkspace } from './stores/workspace.ts';

const SCREENS: Readonly<Record<Screen, ComponentType>> = {
  workspace: WorkspaceScreen,
  plan: PlanScreen,
  state: StateScreen,
  import: ImportScreen,
  drift: DriftScreen,
  schema: SchemaScreen,
  tryout: TryoutScreen,
  calls: CallsScreen,
  upgrade: UpgradeScreen,
  providers: ProvidersScreen,
};

/** The screens that need no workspace. */
const STANDALONE_TITLES: Readonly<Partial<Record<Screen, string>>> = {
  providers: 'Providers on this machine',
  drift: 'State file',
  calls: 'Calls',
};

function WithoutWorkspace({ screen }: { screen: Screen }): ReactNode {
  const hasPlanFile = usePlanFile(({ file }) => file !== undefined);
  const title = STANDALONE_TITLES[screen];
  const Current = SCREENS[screen];
  if (title === undefined)
    return <ErrorBoundary>{hasPlanFile ? <PlanFileScreen /> : <WelcomeScreen />}</ErrorBoundary>;
  return (
    <Standalone title={title}>
      <Current />
    </Standalone>
  );
}

export function App(): ReactNode {
  const folder = useWorkspace(({ workspace }) => workspace?.folder);
  const launched = useOpening((opening) => opening.launched);
  const screen = useNavigation((navigation) => navigation.screen);
  const Current = SCREENS[screen];
  return (
    <DropTarget>
      {folder === undefined ? (
        launched && <WithoutWorkspace screen={screen} />
      ) : (
        <Shell key={folder}>
          <ErrorBoundary key={screen}>
            <Current />
          </ErrorBoundary>
        </Shell>
      )}
      <AttachDialogs />
      <Overlays />
    </DropTarget>
  );
}
