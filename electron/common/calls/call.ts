// A call as it crossed the wire, and what is made of it.
import type { LogLevel } from '../launch/profile.ts';
import type { ProviderSchema } from '../schema/schema.ts';
import type { Path } from '../values/path.ts';
import type { Value } from '../values/value.ts';
import type { Message } from './message.ts';
import type { Method } from './methods.ts';

export type OperationKind =
  | 'validation'
  | 'preview'
  | 'plan'
  | 'apply'
  | 'import'
  | 'drift'
  | 'upgrade'
  | 'tryout'
  | 'resend'
  /** Of Terraform or OpenTofu. */
  | 'recorded-run'
  /** Read from a file. */
  | 'recording'
  | 'replay'
  | 'other';

/** One piece of work that makes calls. */
export interface Operation {
  readonly id: number;
  readonly kind: OperationKind;
  readonly label?: string;
}

export interface CallFailure {
  /** gRPC's name for it, such as `UNAVAILABLE`. */
  readonly code: string;
  readonly message: string;
}

/** Each side has one message, unless it is a stream or none came. These are bytes as sent, secrets and all. */
export interface WireCall {
  readonly method: Method;
  readonly protocol: 5 | 6;
  readonly requests: readonly Uint8Array[];
  readonly responses: readonly Uint8Array[];
  readonly failure?: CallFailure;
}

export interface CapturedCall extends WireCall {
  /** Counts from 1, in the order in which calls began. */
  readonly id: number;
  /** The id of its `ProcessInfo`. */
  readonly process: number;
  readonly operation: Operation;
  readonly address?: string;
  /** Milliseconds since 1970, with a fraction. */
  readonly startedAt: number;
  /** In milliseconds. Absent while it runs. */
  readonly duration?: number;
  readonly requestBytes: number;
  readonly responseBytes: number;
  /** Why some of its messages were not kept. The sizes still count them. */
  readonly omission?: string;
}

/** A provider that answers calls, or once did. */
export interface ProcessInfo {
  readonly id: number;
  /** Such as `hashicorp/random`. */
  readonly provider: string;
  readonly path?: string;
  readonly pid?: number;
  readonly protocol?: 5 | 6;
  /** The address of the provider configuration that it was given. */
  readonly configuration?: string;
  readonly isConfigured: boolean;
  /** Whether calls can be sent to it. */
  readonly isRunning: boolean;
}

/** Holds no secrets. */
export interface CallSummary extends Omit<CapturedCall, 'requests' | 'responses' | 'omission'> {
  readonly provider: string;
  /** Of the resource, data source or other type, or of the function. */
  readonly typeName?: string;
  /** `failed` means that no answer came, and `unsupported` that none had to. An answer with errors is `answered`. */
  readonly status: 'running' | 'answered' | 'failed' | 'unsupported';
  readonly errors: number;
  readonly warnings: number;
  /** Broken rules and panics, and apart from them the rules that the legacy SDK may break. Counted a little later. */
  readonly faults?: number;
  readonly tolerated?: number;
  /** How many messages a stream has had. */
  readonly events?: number;
}

export interface DecodedCall {
  readonly method: Method;
  readonly typeName?: string;
  readonly requests: readonly Message[];
  readonly responses: readonly Message[];
  readonly failure?: CallFailure;
  /** What could not be read or was not kept. */
  readonly notes: readonly string[];
}

/** As much of a schema as calls are decoded with. A recording has only the types that it uses. */
export type CallSchema = Omit<ProviderSchema, 'capabilities'>;

/** One line of a provider's log, or one message of several lines. */
export interface LogEntry {
  readonly id: number;
  readonly process: number;
  readonly time: number;
  /** Absent for plain prints. */
  readonly level?: LogLevel;
  readonly module?: string;
  readonly message: string;
  readonly fields: readonly (readonly [name: string, value: string])[];
  /** The call that wrote it. If there are several, it was one of them and the line does not say which. */
  readonly calls: readonly number[];
}

export interface StackFrame {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  /** Outside Go's runtime, gRPC and the plugin libraries. */
  readonly isProviders: boolean;
}

export interface Panic {
  readonly message: string;
  /** Of the goroutine that panicked, innermost first. */
  readonly frames: readonly StackFrame[];
  /** The call that the stack is in, if it shows one. */
  readonly method?: Method;
  readonly text: string;
}

/** A rule of the protocol that an answer breaks. */
export interface BrokenRule {
  readonly kind: 'invalid-plan' | 'inconsistent-result' | 'changed-plan' | 'unknown-result' | 'wrong-type';
  readonly title: string;
  /** In words, without values. */
  readonly rule: string;
  readonly path: Path;
  /** The values at the path that contradict each other, such as "Configured" and "Planned". */
  readonly values: readonly { readonly label: string; readonly value: Value }[];
  /** The provider declares the legacy type system, so Terraform and OpenTofu only log this. */
  readonly isTolerated: boolean;
  /** The earlier call that this one contradicts. */
  readonly otherCall?: number;
}

export interface Crash {
  readonly kind: 'panic';
  readonly panic: Panic;
  /** A suspect is one of several calls that fit the stack. A collateral call only ran at the time. */
  readonly role: 'cause' | 'suspect' | 'collateral';
  /** The cause, or all the suspects. */
  readonly causes: readonly number[];
}

export type Fault = BrokenRule | Crash;
