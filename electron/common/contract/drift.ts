import { z } from 'zod';
import type { BlockSchema } from '../schema/schema.ts';
import type { Diagnostic } from '../values/diagnostics.ts';
import { nothing, path, text } from './arguments.ts';
import type { StateObjectView } from './runs.ts';

export interface StateFileView {
  readonly path: string;
  readonly name: string;
  readonly location: string;
  readonly serial: number;
  /** Of the CLI that wrote it. */
  readonly cliVersion: string;
  /** The objects themselves come in pages. */
  readonly objectCount: number;
  /** Their keys. */
  readonly outputs: readonly string[];
  readonly notices: readonly Diagnostic[];
}

export interface StateBinary {
  readonly path: string;
  readonly version?: string;
  /** It comes with the file's folder, so it runs only once it is chosen. */
  readonly isBeside: boolean;
}

/** What was one `provider` block. */
export interface StateConfiguration {
  /** `aws`, `aws.west` or `module.network.aws`. Unique in the file. */
  readonly name: string;
  /** How many managed objects it has. */
  readonly count: number;
  /** It has no alias and stands in no module. Any other was written to differ from what the environment gives. */
  readonly isDefault: boolean;
}

export interface StateProviderView {
  readonly address: string;
  /** What to install for it. Absent for the built-in provider. */
  readonly source?: string;
  readonly binaries: readonly StateBinary[];
  readonly chosen?: StateBinary;
  /** Of its settings. Absent unless it can run. */
  readonly schema?: BlockSchema;
  readonly configurations: readonly StateConfiguration[];
  readonly problems: readonly Diagnostic[];
}

/** All about the open file that the user's choices change. */
export interface StateSetup {
  /** Names the file's values, as they are masked now, in place of a plan's id. */
  readonly linesId: string;
  /** Absent until they have been looked for. */
  readonly providers?: readonly StateProviderView[];
  /** Where providers run, and so where relative paths start. */
  readonly folder: string;
  /** The types whose secrets no schema tells. */
  readonly unknownTypes: readonly string[];
  readonly showsUnmarked: boolean;
}

/** `unread` is an object that was left out, or not reached before a cancel. */
export type DriftOutcome = 'changed' | 'vanished' | 'failed' | 'unchanged' | 'unread';
export type DriftCounts = Readonly<Record<DriftOutcome, number>>;

export interface DriftFinding {
  /** The object's id, which is also the key of its lines. */
  readonly id: string;
  readonly outcome: 'changed' | 'vanished' | 'failed';
  readonly diagnostics: readonly Diagnostic[];
}

/** A configuration whose provider could not be started or configured. Its objects have failed, and are not listed. */
export interface ConfigurationFailure extends Pick<StateConfiguration, 'name' | 'count'> {
  readonly diagnostics: readonly Diagnostic[];
}

export interface DriftView {
  readonly id: string;
  readonly createdAt: string;
  readonly cancelled: boolean;
  readonly counts: DriftCounts;
  readonly findings: readonly DriftFinding[];
  readonly failures: readonly ConfigurationFailure[];
  readonly warnings: readonly Diagnostic[];
}

const settings = z.strictObject({ name: text, text: z.string() });

export const driftRequests = {
  isStateFile: path,
  chooseStateFile: nothing,
  openStateFile: path,
  closeStateFile: nothing,
  stateFileObjects: z.strictObject({ offset: z.int().min(0) }),
  findStateProviders: nothing,
  /** One of the provider's `binaries`, or else a file from a dialog. */
  chooseStateBinary: z.strictObject({ provider: text, path: path.optional() }),
  chooseStateFolder: nothing,
  /** Reveals what no schema vouches for, unless the state marks it or its name suggests a secret. */
  showUnmarked: z.boolean(),
  checkStateSettings: settings,
  /** The configurations that are not named are left out. */
  refreshStateFile: z.array(settings),
  cancelStateRefresh: nothing,
};

export interface DriftAnswers {
  isStateFile: boolean;
  chooseStateFile: string | undefined;
  openStateFile: { readonly file: StateFileView; readonly setup: StateSetup };
  stateFileObjects: readonly StateObjectView[];
  findStateProviders: StateSetup;
  chooseStateBinary: StateSetup;
  chooseStateFolder: StateSetup;
  showUnmarked: StateSetup;
  checkStateSettings: readonly Diagnostic[];
  refreshStateFile: DriftView;
}

export type DriftEvent = { readonly kind: 'drift-progress'; readonly counts: DriftCounts };
