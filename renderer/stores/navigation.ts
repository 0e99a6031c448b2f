import type { FormKind } from '../../electron/common/contract/schemas.ts';
import type { Path } from '../../electron/common/values/path.ts';
import { workspaceStore } from './workspace-store.ts';

export type Screen =
  | 'workspace'
  | 'plan'
  | 'state'
  | 'import'
  | 'drift'
  | 'schema'
  | 'tryout'
  | 'calls'
  | 'upgrade'
  | 'providers';

export interface TypeReference {
  readonly provider: string;
  readonly kind: FormKind;
  readonly type: string;
}

interface Navigation {
  readonly screen: Screen;
  /** The key of the block that the workspace screen shows. */
  readonly block?: string;
  /** The field of that block that is to take the keyboard. The empty path is its first. */
  readonly focus?: Path;
  readonly type?: TypeReference;
  readonly typeQuery: string;
  readonly showsProblems: boolean;
}

export const useNavigation = workspaceStore<Navigation>(() => ({
  screen: 'workspace',
  typeQuery: '',
  showsProblems: false,
}));

export const showScreen = (screen: Screen): void => useNavigation.setState({ screen });
export const showType = (type: TypeReference): void => useNavigation.setState({ screen: 'schema', type });
export const focusField = (focus: Path | undefined): void => useNavigation.setState({ focus });

export const toggleProblems = (): void =>
  useNavigation.setState(({ showsProblems }) => ({ showsProblems: !showsProblems }));

export function showBlock(block: string, focus?: Path): void {
  useNavigation.setState({ screen: 'workspace', block, focus });
}
