import type { DiffLine } from '../changes/diff-line.ts';
import type { ProgressEvent } from '../changes/progress.ts';
import type { BlockSchema } from '../schema/schema.ts';
import type { Diagnostic } from '../values/diagnostics.ts';
import type { Method, Request } from './requests.ts';
import type {
  ApplyView,
  FileView,
  Opened,
  PlanView,
  ProviderView,
  RecentItem,
  StateView,
  TypeNames,
  VariableView,
} from './views.ts';

export const CALL_CHANNEL = 'workbench:call';
export const EVENT_CHANNEL = 'workbench:events';

/** The calls that are not listed here answer with nothing. */
interface Answers {
  /** The command line's paths the first time, and after a reload of the page whatever is open. */
  launch: { paths: readonly string[]; opened?: Opened };
  recentItems: readonly RecentItem[];
  choosePath: string | undefined;
  /** Undefined if it was cancelled. */
  open: Opened | undefined;
  openExample: Opened;
  moveScratch: Opened;
  addProvider: Opened | undefined;
  files: readonly FileView[];
  typeNames: TypeNames;
  blockSchema: BlockSchema;
  moduleSchema: BlockSchema;
  variables: readonly VariableView[];
  /** Undefined if it was cancelled. */
  plan: PlanView | undefined;
  apply: ApplyView;
  state: StateView;
  lines: readonly DiffLine[];
  /** The only way in which a secret reaches the window. */
  reveal: readonly DiffLine[];
}

export type Answer<Name extends Method> = Name extends keyof Answers ? Answers[Name] : void;

export type Handlers = {
  readonly [Name in Method]: (request: Request<Name>) => Answer<Name> | Promise<Answer<Name>>;
};

/** An error's own fields don't survive IPC, so failures travel as data. */
export type Reply<Result> = { readonly result: Result } | { readonly failure: readonly Diagnostic[] };

export type WorkspaceEvent =
  /** By something other than the window's own saves. */
  | { readonly kind: 'files-changed' }
  | { readonly kind: 'state-changed' }
  | { readonly kind: 'providers'; readonly providers: readonly ProviderView[] }
  | { readonly kind: 'problems'; readonly problems: readonly Diagnostic[] }
  | { readonly kind: 'staleness'; readonly planId: string; readonly stale: boolean }
  | { readonly kind: 'progress'; readonly progress: ProgressEvent };

export type WindowEvent =
  (WorkspaceEvent & { readonly folder: string }) | { readonly kind: 'menu'; readonly command: MenuCommand };

export type MenuCommand = 'open-binary' | 'open-folder' | 'close-workspace';

/** What the preload script gives the page, as `window.workbench`. */
export interface Bridge {
  call<Name extends Method>(method: Name, request: Request<Name>): Promise<Reply<Answer<Name>>>;
  onEvents(listener: (events: readonly WindowEvent[]) => void): void;
  /** Where a dropped `File` is. */
  pathOf(file: unknown): string;
}
