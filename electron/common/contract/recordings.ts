import { z } from 'zod';
import type { ReplayReport } from '../recordings/report.ts';
import { nothing, path, text } from './arguments.ts';

export interface OpenedRecording {
  /** Of its source of calls. */
  readonly id: string;
  readonly title: string;
}

export interface ReplayBinary {
  readonly path: string;
  /** Such as `random 3.9.0`. */
  readonly name: string;
}

export interface ReplayChoice {
  readonly provider: string;
  readonly calls: number;
  /** How many of them change remote objects. */
  readonly changes: number;
  readonly binaries: readonly ReplayBinary[];
}

/** Absent for the live log. */
const source = z.string().optional();

export const recordingRequests = {
  isRecordingFile: path,
  chooseRecording: nothing,
  openRecording: path,
  recordingHasSecrets: z.strictObject({ source }),
  saveRecording: z.strictObject({ source, withSecrets: z.boolean() }),
  replayChoices: z.strictObject({ source }),
  pickReplayBinary: nothing,
  /** Only a binary that was offered or picked is accepted. */
  replay: z.strictObject({ source, provider: text, binary: path, sendsChanges: z.boolean() }),
  cancelReplay: nothing,
};

export interface RecordingAnswers {
  isRecordingFile: boolean;
  chooseRecording: string | undefined;
  openRecording: OpenedRecording;
  recordingHasSecrets: boolean;
  /** Undefined if the dialog was dismissed. */
  saveRecording: { readonly name: string; readonly calls: number } | undefined;
  replayChoices: readonly ReplayChoice[];
  pickReplayBinary: ReplayBinary | undefined;
  replay: ReplayReport;
}

export type RecordingEvent = {
  readonly kind: 'replay-progress';
  readonly done: number;
  readonly total: number;
};
