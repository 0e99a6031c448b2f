// What the Calls screen is shown. None of it holds a secret.
import type { BrokenRule, CallFailure, CallSummary, Crash, LogEntry, ProcessInfo } from '../calls/call.ts';
import type { Method } from '../calls/methods.ts';
import type { BlockSchema } from '../schema/schema.ts';
import type { Span } from '../syntax/text-edit.ts';
import type { Diagnostic } from '../values/diagnostics.ts';

export interface CallRow extends CallSummary {
  readonly isByHand: boolean;
}

/** What has changed since the last time. */
export interface CallUpdates {
  readonly rows: readonly CallRow[];
  readonly removed: readonly number[];
  readonly dropped: number;
  readonly hasMore: boolean;
}

export interface Cell {
  readonly kind:
    'absent' | 'null' | 'unknown' | 'secret' | 'string' | 'number' | 'bool' | 'group' | 'plain' | 'bytes';
  readonly text: string;
  /** Such as what is certain about an unknown. */
  readonly note?: string;
  /** What to ask for, to have it revealed. */
  readonly secret?: string;
  /** From the column before it. */
  readonly differs?: boolean;
}

export interface GridRow {
  /** Unique in its grid. */
  readonly path: string;
  readonly name: string;
  readonly depth: number;
  readonly type: string;
  readonly cells: readonly Cell[];
  /** Of it and of all below it: `empty` is null in every column, and `same` alike in all. */
  readonly state: 'empty' | 'same' | 'differs';
  readonly forcesReplacement?: boolean;
  readonly fault?: 'broken' | 'tolerated';
}

/** Trees side by side. A row's children follow it, one level deeper. */
export interface Grid {
  readonly columns: readonly string[];
  readonly rows: readonly GridRow[];
  /** It has more rows than these. */
  readonly isCut: boolean;
}

export type RuleView = Omit<BrokenRule, 'values'> & {
  readonly values: readonly { readonly label: string; readonly text: string }[];
};

export interface LogLineView extends LogEntry {
  readonly provider: string;
}

export interface LogPage {
  /** How many lines pass the filter, and how many there are. */
  readonly matching: number;
  readonly total: number;
  readonly dropped: number;
  readonly offset: number;
  readonly lines: readonly LogLineView[];
}

export interface CallDetail {
  readonly summary: CallSummary;
  readonly process?: ProcessInfo;
  readonly failure?: CallFailure;
  readonly notes: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  readonly faults: readonly (RuleView | Crash)[];
  readonly request: Grid;
  readonly response: Grid;
  /** For the calls that take an object from one stage to the next. */
  readonly stages?: Grid;
  readonly replacePaths: readonly string[];
  /** The plan that an apply carries out. */
  readonly planCall?: number;
  /** For a call that was sent again. `id` is absent if the original is in another source. */
  readonly original?: { readonly id?: number; readonly request: Grid; readonly response: Grid };
  /** The last ones, of `logCount`. */
  readonly logs: readonly LogLineView[];
  readonly logCount: number;
}

export interface MethodChoice {
  readonly method: Method;
  /** Why this provider cannot be sent it. */
  readonly obstacle?: string;
}

/** How the process is configured before the call is sent to it. */
export interface Setup {
  readonly id: string;
  readonly label: string;
}

export interface CallDraft {
  readonly id: number;
  readonly method: Method;
  readonly typeName?: string;
  readonly address?: string;
  /** Where the call will go, in words. */
  readonly destination: string;
  readonly text: string;
  readonly setups: readonly Setup[];
  /** Absent if none can be assumed. */
  readonly setup?: string;
  readonly notes: readonly string[];
  /** Of its `config`, if a form can fill that in. */
  readonly form?: BlockSchema;
}

export interface DraftCheck {
  readonly problems: readonly Diagnostic[];
  /** Where the text spells out something that the schema calls sensitive. */
  readonly secrets: readonly Span[];
}
