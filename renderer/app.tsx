import type { ComponentType, ReactNode } from 'react';
import { deferred } from './components/deferred.tsx';
import { ErrorBoundary } from './components/error-boundary.tsx';
import { AttachDialogs } from './features/calls/attach/attach-dialogs.tsx';
import { SchemaScreen } from './features/schema/schema-screen.tsx';
import { DropTarget } from './features/shell/drop-target.tsx';
import { Overlays } from './features/shell/overlays.tsx';
import { Shell } from './features/shell/shell.tsx';
import { Standalone } from './features/shell/standalone.tsx';
import { WelcomeScreen } from './features/welcome/welcome-screen.tsx';
import { type Screen, useNavigation } from './stores/navigation.ts';
import { useOpening } from './stores/opening.ts';
import { usePlanFile } from './stores/plan-file.ts';
import { useWorkspace } from './stores/workspace.ts';

const later = (name: keyof typeof import('./later-screens.ts')): ComponentType =>
  deferred(async () => (await import('./later-screens.ts'))[name]);

const PlanFileScreen = later('PlanFileScreen');
const SCREENS: Readonly<Record<Screen, ComponentType>> = {
  workspace: later('WorkspaceScreen'),
  plan: later('PlanScreen'),
  state: later('StateScreen'),
  import: later('ImportScreen'),
  drift: later('DriftScreen'),
  schema: SchemaScreen,
  tryout: later('TryoutScreen'),
  calls: later('CallsScreen'),
  upgrade: later('UpgradeScreen'),
  providers: later('ProvidersScreen'),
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
