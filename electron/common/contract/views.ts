// What the window is shown. All of it is plain data without secrets, unless a call asked to reveal them.
import type { ChangeKind } from '../changes/describe.ts';
import type { PlanMode } from '../changes/plan.ts';
import type { ApplyCounts } from '../changes/progress.ts';
import type { Diagnostic } from '../values/diagnostics.ts';

export interface FileView {
  readonly name: string;
  readonly text: string;
  /** Names this text. A save says which revision it was made from. */
  readonly revision: string;
}

export interface ProviderView {
  /** The local name. */
  readonly name: string;
  readonly source: string;
  readonly path?: string;
  readonly version?: string;
  readonly protocol?: 5 | 6;
  /** `blocked` waits for the user to trust the folder. */
  readonly status: 'running' | 'stopped' | 'blocked' | 'unavailable';
  readonly problems: readonly Diagnostic[];
}

export interface WorkspaceView {
  readonly folder: string;
  readonly name: string;
  /** The folder, shortened for display. */
  readonly location: string;
  readonly scratch: boolean;
}

export interface Opened {
  readonly workspace: WorkspaceView;
  readonly files: readonly FileView[];
  /** The local name of the provider whose binary was just opened. */
  readonly provider?: string;
  /** Why a binary could not be added to the folder. */
  readonly problems?: readonly Diagnostic[];
}

export interface RecentItem {
  readonly kind: 'folder' | 'binary' | 'scratch';
  readonly path: string;
  readonly name: string;
  readonly detail: string;
}

export type FormKind = 'resource' | 'data' | 'ephemeral' | 'provider';

export interface TypeNames {
  readonly resource: readonly string[];
  readonly data: readonly string[];
  readonly ephemeral: readonly string[];
}

export interface VariableView {
  readonly name: string;
  readonly description: string;
  /** In words. */
  readonly type: string;
  /** What is typed for it is taken as it is, and not as an expression. */
  readonly takesText: boolean;
  readonly secret: boolean;
  /** Where its value comes from, in words. Absent if it has none. */
  readonly origin?: string;
  /** It was given in the window, and is in no file. */
  readonly isTyped: boolean;
  /** As HCL. Absent for a secret. */
  readonly value?: string;
  /** Where a new value would be saved. */
  readonly file: string;
}

export interface ChangeView {
  /** Asks for the diff; unique in the plan. */
  readonly key: string;
  readonly address: string;
  /** The address without its instance key, if it has one. */
  readonly group?: string;
  /** The root module's block that makes it: its own, or a module call. */
  readonly block: string;
  readonly kind: ChangeKind;
  readonly explanation: string;
}

export interface PlanView {
  readonly id: string;
  readonly mode: PlanMode;
  readonly createdAt: string;
  readonly hasChanges: boolean;
  readonly stale: boolean;
  readonly changes: readonly ChangeView[];
  readonly counts: readonly { readonly kind: ChangeKind; readonly count: number }[];
  readonly drift: readonly ChangeView[];
  /** The keys of the outputs that change. */
  readonly outputs: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export interface ApplyView {
  readonly diagnostics: readonly Diagnostic[];
  readonly counts: ApplyCounts;
  readonly cancelled: boolean;
}

export interface StateObjectView {
  readonly id: string;
  readonly group?: string;
  readonly block: string;
  readonly managed: boolean;
  readonly deposed: boolean;
  readonly tainted: boolean;
  readonly provider: string;
  readonly dependencies: readonly string[];
}

export interface StateView {
  readonly objects: readonly StateObjectView[];
  /** Their keys. An object's key is its id. */
  readonly outputs: readonly string[];
  readonly serial: number;
  /** Changes whenever the lines of an object or output may have. */
  readonly version: string;
  readonly notices: readonly Diagnostic[];
}
