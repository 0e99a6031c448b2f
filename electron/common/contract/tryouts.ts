import { z } from 'zod';
import { LARGEST_LIMIT, TRYOUT_KINDS } from '../tryouts/kinds.ts';
import type { Diagnostic } from '../values/diagnostics.ts';
import { text } from './arguments.ts';

const reference = z.strictObject({ provider: text, kind: z.enum(TRYOUT_KINDS), type: text });
export type TryoutReference = z.infer<typeof reference>;

export interface TryoutStep {
  readonly name:
    'Configure' | 'Validate' | 'Call' | 'Read' | 'Open' | 'Renew' | 'Close' | 'List' | 'Plan' | 'Invoke';
  /** Milliseconds since 1970. */
  readonly startedAt: number;
  /** In milliseconds. Absent while it runs. */
  readonly duration?: number;
  readonly hasFailed?: boolean;
}

export interface TryoutProblem extends Diagnostic {
  /** The form whose text its path and range are in. */
  readonly form?: 'arguments' | 'settings';
}

export interface TryoutView {
  /** Also names its subjects. */
  readonly id: string;
  readonly reference: TryoutReference;
  /** What its calls are filed under. */
  readonly address: string;
  /** An `open` ephemeral resource and a `planned` action keep their provider running. */
  readonly status: 'running' | 'stopping' | 'open' | 'planned' | 'done' | 'stopped' | 'failed';
  readonly steps: readonly TryoutStep[];
  readonly problems: readonly TryoutProblem[];
  /** Whether the subject `RESULT_KEY` is there. For an action, it holds the arguments as they were evaluated. */
  readonly hasResult: boolean;
  readonly hasSecrets: boolean;
  /** Where a listing ends. */
  readonly limit: number;
  /** When the provider wants an open ephemeral resource renewed. */
  readonly renewAt?: number;
}

export const RESULT_KEY = 'result';

/** An action's message, or an object that a listing found. */
export interface TryoutItem {
  readonly text: string;
  readonly at: number;
  /** Of an object's subject. */
  readonly key?: string;
}

/** But for the first two, each names a try-out by its id. */
export const tryoutRequests = {
  providerConfigurations: text,
  /** Takes the place of the last try-out of that type. Events tell how it goes. */
  startTryout: z.strictObject({
    reference,
    /** The body of the arguments' form. */
    text: z.string(),
    /** One of the workspace's, such as `aws.west`, or a body of settings. A function needs neither. */
    configuration: z.union([z.strictObject({ name: text }), z.strictObject({ settings: z.string() })]),
    limit: z.int().min(1).max(LARGEST_LIMIT),
    includesObjects: z.boolean(),
  }),
  renewTryout: text,
  /** Invokes exactly what was planned, once. It answers as soon as that has begun. */
  invokeTryout: z.strictObject({ id: text, isConfirmed: z.boolean() }),
  /** Asks the provider to stop; a second time, gives up on its answer. */
  stopTryout: text,
  /** Closes an ephemeral resource, or discards an action's plan. */
  closeTryout: text,
  tryoutText: z.strictObject({ id: text, format: z.enum(['hcl', 'json']) }),
};

export interface TryoutAnswers {
  /** The provider's own name first. */
  providerConfigurations: readonly string[];
  /** The result, without its secrets. */
  tryoutText: string;
}

export interface TryoutEvent {
  readonly kind: 'tryout';
  readonly view: TryoutView;
  /** Those since the last event. */
  readonly items: readonly TryoutItem[];
}
