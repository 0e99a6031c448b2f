import { z } from 'zod';
import type { Attachment } from '../attach/reattach.ts';
import type { Diagnostic } from '../values/diagnostics.ts';
import { nothing, text } from './arguments.ts';

export interface AttachmentView extends Attachment {
  readonly isListening: boolean;
}

export interface AttachmentsView {
  readonly attached: readonly AttachmentView[];
  /** Why TF_REATTACH_PROVIDERS cannot be read. */
  readonly problems: readonly Diagnostic[];
}

/** We stand in for providers, and wait for Terraform or OpenTofu to call. */
export interface RunRecordingView {
  /** The shell command that points a CLI at us. */
  readonly command: string;
  readonly providers: readonly string[];
  /** Whether a CLI is running against it now. */
  readonly isConnected: boolean;
  readonly calls: number;
  readonly problems: readonly Diagnostic[];
}

/** A provider's binary changed on disk, or another process was attached for it. */
export interface RebuildView {
  /** The local name. */
  readonly name: string;
  readonly time: number;
  /** `waiting` is for the running operation to end. */
  readonly status: 'waiting' | 'restarted' | 'reattached' | 'failed';
  /** `SchemaChange[]` as JSON, once the new build has answered. */
  readonly changes?: string;
  readonly problems: readonly Diagnostic[];
}

export const attachmentRequests = {
  attachments: nothing,
  /** What a provider printed. */
  attach: z.string().max(1_000_000),
  /** An attachment's source. Without one, all of them. */
  detach: text.optional(),
  runRecording: nothing,
  /** The addresses of the workspace's providers to stand in for. */
  startRunRecording: z.array(text).min(1).readonly(),
  stopRunRecording: nothing,
};

export interface AttachmentAnswers {
  attachments: AttachmentsView;
  /** `scratch` is a folder to open, if no workspace was. */
  attach: { readonly scratch?: string };
  runRecording: RunRecordingView | undefined;
}

export type AttachmentEvent = { readonly folder: string } & (
  | { readonly kind: 'run-recording'; readonly recording?: RunRecordingView }
  | { readonly kind: 'rebuild'; readonly rebuild: RebuildView }
);
