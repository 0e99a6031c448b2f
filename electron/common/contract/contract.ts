// The calls and events between the window and the main process, gathered from this folder's other files.
// All that the window is shown is plain data without secrets, unless a call asked to reveal them.
import type { Diagnostic } from '../values/diagnostics.ts';
import type { AssistanceAnswers, AssistanceEvent } from './assistance.ts';
import type { AttachmentAnswers, AttachmentEvent } from './attachments.ts';
import type { CallAnswers, CallEvent } from './calls.ts';
import type { ConsentAnswers, ConsentEvent } from './consent.ts';
import type { DesktopAnswers, DesktopEvent } from './desktop.ts';
import type { DocumentAnswers, DocumentEvent } from './documents.ts';
import type { DriftAnswers, DriftEvent } from './drift.ts';
import type { ImportAnswers, ImportEvent } from './imports.ts';
import type { InstallAnswers, InstallEvent } from './installs.ts';
import type { LaunchAnswers, LaunchEvent } from './launches.ts';
import type { OpeningAnswers } from './opening.ts';
import type { ProviderAnswers, ProviderEvent } from './providers.ts';
import type { RecordingAnswers, RecordingEvent } from './recordings.ts';
import type { Method, Request } from './requests.ts';
import type { ResumingAnswers } from './resuming.ts';
import type { RunAnswers, RunEvent } from './runs.ts';
import type { SchemaAnswers, SchemaEvent } from './schemas.ts';
import type { TryoutAnswers, TryoutEvent } from './tryouts.ts';
import type { UpgradeAnswers, UpgradeEvent } from './upgrades.ts';
import type { VariableAnswers } from './variables.ts';

export const CALL_CHANNEL = 'workbench:call';
export const EVENT_CHANNEL = 'workbench:events';

/** The calls that are not listed here answer with nothing. */
type Answers = AssistanceAnswers &
  AttachmentAnswers &
  CallAnswers &
  ConsentAnswers &
  DesktopAnswers &
  DocumentAnswers &
  DriftAnswers &
  ImportAnswers &
  InstallAnswers &
  LaunchAnswers &
  OpeningAnswers &
  ProviderAnswers &
  RecordingAnswers &
  ResumingAnswers &
  RunAnswers &
  SchemaAnswers &
  TryoutAnswers &
  UpgradeAnswers &
  VariableAnswers;

export type Answer<Name extends Method> = Name extends keyof Answers ? Answers[Name] : void;

export type Handlers = {
  readonly [Name in Method]: (request: Request<Name>) => Answer<Name> | Promise<Answer<Name>>;
};

/** The handlers of one file's calls. */
export type HandlersOf<Requests> = Pick<Handlers, keyof Requests & Method>;

/** An error's own fields don't survive IPC, so failures travel as data. */
export type Reply<Result> = { readonly result: Result } | { readonly failure: readonly Diagnostic[] };

export type WorkspaceEvent =
  | AssistanceEvent
  | DocumentEvent
  | ImportEvent
  | LaunchEvent
  | ProviderEvent
  | RunEvent
  | SchemaEvent
  | TryoutEvent
  | UpgradeEvent;

export type WindowEvent =
  | (WorkspaceEvent & { readonly folder: string })
  | AttachmentEvent
  | CallEvent
  | ConsentEvent
  | DesktopEvent
  | DriftEvent
  | InstallEvent
  | RecordingEvent;

/** What the preload script gives the page, as `window.workbench`. */
export interface Bridge {
  call<Name extends Method>(method: Name, request: Request<Name>): Promise<Reply<Answer<Name>>>;
  onEvents(listener: (events: readonly WindowEvent[]) => void): void;
  /** Where a dropped `File` is. */
  pathOf(file: unknown): string;
}
