import { z } from 'zod';
import { METHODS } from '../calls/methods.ts';
import { LOG_LEVELS, type LogLevel } from '../launch/profile.ts';
import { nothing, text } from './arguments.ts';
import type { CallDetail, CallDraft, CallUpdates, DraftCheck, LogPage, MethodChoice } from './call-views.ts';

/** Absent for the live log. */
const source = text.optional();
const aCall = { source, id: z.int() };
const method = z.enum(METHODS);
const edited = { draft: z.int(), text: z.string() };

export const callRequests = {
  /** Has `calls-changed` sent for that source, and `callUpdates` start from nothing. */
  watchCalls: z.strictObject({ source }),
  unwatchCalls: nothing,
  callUpdates: nothing,
  clearCalls: nothing,
  closeCallSource: text,
  callDetail: z.strictObject(aCall),
  callText: z.strictObject({ ...aCall, format: z.enum(['text', 'json']) }),
  /** `secret` is from a cell of that call's detail. */
  revealCallSecret: z.strictObject({ ...aCall, secret: text }),
  callLogs: z.strictObject({
    source,
    /** The most talkative level that is wanted. Plain prints always are. */
    level: z.enum(LOG_LEVELS),
    query: z.string(),
    provider: text.optional(),
    /** Without it, the last lines. */
    offset: z.int().min(0).optional(),
    count: z.int().min(0).max(500),
  }),
  /** For the processes that start from now on. Without a level, as their launch profiles say. */
  setCallLogLevel: z.strictObject({ level: z.enum(LOG_LEVELS).optional() }),
  /** Of one of the workspace's providers, by its local name. */
  callMethods: text,
  callTypes: z.strictObject({ provider: text, method }),
  draftResend: z.strictObject(aCall),
  draftCall: z.strictObject({ provider: text, method, typeName: text.optional() }),
  checkCallDraft: z.strictObject(edited),
  /** Answers with the text, its `config` replaced by what the form's body holds. */
  fillCallDraft: z.strictObject({ ...edited, body: z.string() }),
  /** A call that changes remote objects is refused unless `isConfirmed`. */
  sendCallDraft: z.strictObject({ ...edited, setup: text, isConfirmed: z.boolean() }),
  cancelSentCall: nothing,
};

export interface CallAnswers {
  callUpdates: CallUpdates;
  /** Absent once the log has let go of it. */
  callDetail: CallDetail | undefined;
  callText: string;
  revealCallSecret: string;
  callLogs: LogPage & { readonly capturedLevel?: LogLevel };
  callMethods: readonly MethodChoice[];
  callTypes: readonly string[];
  draftResend: CallDraft;
  draftCall: CallDraft;
  checkCallDraft: DraftCheck;
  fillCallDraft: { readonly text?: string } & Pick<DraftCheck, 'problems'>;
  /** Without an id in the live log, nothing was sent. With one, the problems are the provider's. */
  sendCallDraft: { readonly id?: number } & Pick<DraftCheck, 'problems'>;
}

/** Sent once, and not again before the next `callUpdates`. */
export type CallEvent = { readonly kind: 'calls-changed' };
