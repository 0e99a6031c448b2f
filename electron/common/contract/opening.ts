import { z } from 'zod';
import type { Diagnostic } from '../values/diagnostics.ts';
import { nothing, path } from './arguments.ts';
import type { FileView } from './documents.ts';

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

export const openingRequests = {
  launch: nothing,
  recentItems: nothing,
  choosePath: z.enum(['binary', 'folder', 'destination']),
  open: z.array(path).min(1),
  openExample: nothing,
  cancelOpening: nothing,
  closeWorkspace: nothing,
  moveScratch: path,
  discardScratch: path,
  addProvider: path,
};

export interface OpeningAnswers {
  /** The command line's paths the first time, and after a reload of the page whatever is open. */
  launch: {
    paths: readonly string[];
    opened?: Opened;
    /** In place of `paths`, if they were opened while the page loaded. */
    justOpened?: Opened;
    /** Why the settings cannot be used. */
    problems: readonly Diagnostic[];
  };
  recentItems: readonly RecentItem[];
  choosePath: string | undefined;
  /** Undefined if it was cancelled. */
  open: Opened | undefined;
  openExample: Opened;
  moveScratch: Opened;
  addProvider: Opened | undefined;
}
