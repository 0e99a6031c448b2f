import './shell.css';
import { BookOpen, Boxes, Database, GitCompareArrows, type LucideIcon, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-aria-components';
import { type Screen, showScreen, useNavigation } from '../../stores/navigation.ts';
import { Banners } from './banners.tsx';
import { ProblemsPanel } from './problems-panel.tsx';
import { StatusBar } from './status-bar.tsx';
import { TopBar } from './top-bar.tsx';

const RAIL: readonly (readonly [Screen, string, LucideIcon])[] = [
  ['workspace', 'Workspace', Boxes],
  ['plan', 'Plan', GitCompareArrows],
  ['state', 'State', Database],
  ['schema', 'Schema', BookOpen],
  ['providers', 'Providers', Plug],
];

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const current = useNavigation(({ screen }) => screen);
  const showsProblems = useNavigation((navigation) => navigation.showsProblems);
  return (
    <div className="shell">
      <TopBar />
      <nav className="rail" aria-label="Screens">
        {RAIL.map(([screen, name, Icon]) => (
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
        <Banners />
        <main className="screen">{children}</main>
        {showsProblems && <ProblemsPanel />}
      </div>
      <StatusBar />
    </div>
  );
}
