// The screens that load after the start, together.
export { CallsScreen } from './features/calls/calls-screen.tsx';
export { DriftScreen } from './features/drift/drift-screen.tsx';
export { ImportScreen } from './features/import/import-screen.tsx';
export { PlanFileScreen } from './features/plan/plan-file-screen.tsx';
export { PlanScreen } from './features/plan/plan-screen.tsx';
export { ProvidersScreen } from './features/providers/providers-screen.tsx';
export { StateScreen } from './features/state/state-screen.tsx';
export { TryoutScreen } from './features/tryout/tryout-screen.tsx';
export { UpgradeScreen } from './features/upgrade/upgrade-screen.tsx';
export { WorkspaceScreen } from './features/workspace/workspace-screen.tsx';
