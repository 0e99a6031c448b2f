import {
  Activity,
  BookOpen,
  Boxes,
  CircleArrowUp,
  Database,
  FlaskConical,
  GitCompareArrows,
  Import,
  type LucideIcon,
  Plug,
} from 'lucide-react';
import type { Screen } from '../../stores/navigation.ts';

/** In the order of the rail, and of their shortcuts. */
export const SCREENS: readonly (readonly [Screen, string, LucideIcon])[] = [
  ['workspace', 'Workspace', Boxes],
  ['plan', 'Plan', GitCompareArrows],
  ['state', 'State', Database],
  ['import', 'Import', Import],
  ['schema', 'Schema', BookOpen],
  ['tryout', 'Try', FlaskConical],
  ['calls', 'Calls', Activity],
  ['upgrade', 'Upgrade', CircleArrowUp],
  ['providers', 'Providers', Plug],
];
