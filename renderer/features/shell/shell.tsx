import './shell.css';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'react-aria-components';
import { ErrorBoundary } from '../../components/error-boundary.tsx';
import { showScreen, useNavigation } from '../../stores/navigation.ts';
import { Banners } from './banners.tsx';
import { catchLostFocus } from './panes.ts';
import { ProblemsPanel } from './problems-panel.tsx';
import { SCREENS } from './screens.ts';
import { StatusBar } from './status-bar.tsx';
import { TopBar } from './top-bar.tsx';

export function Shell({ children }: { children: ReactNode }): ReactNode {
  // An opened state file has no place of its own in the rail.
  const current = useNavigation(({ screen }) => (screen === 'drift' ? 'state' : screen));
  const showsProblems = useNavigation((navigation) => navigation.showsProblems);
  useEffect(
    () =>
      useNavigation.subscribe(({ screen, block }, before) => {
        if (screen !== before.screen || block !== before.block) requestAnimationFrame(catchLostFocus);
      }),
    [],
  );
  return (
    <div className="shell">
      <TopBar />
      <nav className="rail" aria-label="Screens">
        {SCREENS.map(([screen, name, Icon]) => (
          <Link
            key={screen}
            aria-current={screen === current ? 'page' : undefined}
            onPress={() => showScreen(screen)}
          >
            <Icon />
            {name}
          </Link>
        ))}
      </nav>
      <div className="stage">
        <ErrorBoundary>
          <Banners />
        </ErrorBoundary>
        <main className="screen">{children}</main>
        {showsProblems && <ProblemsPanel />}
      </div>
      <StatusBar />
    </div>
  );
}
