import type { Secrets } from '../secrets.ts';

/** The other end of a connection: a process that we started, or our hold on one that someone else did. */
export interface Peer {
  /** Names it at the start of a sentence. */
  readonly path: string;
  /** Zero if it is not known. */
  readonly pid: number;
  readonly running: boolean;
  readonly exited: Promise<void>;
  readonly secrets: Secrets;
  /** How it ended, to follow its name in a sentence. */
  readonly ending: string;
  /** Paragraphs to end a message with. */
  readonly lastOutput: string;
  /** Someone else's process, which must never be asked to shut down. Its calls outlive `exited` unless cancelled. */
  readonly isAttached: boolean;
  /** Whether it was asked or made to end. */
  wasDismissed: boolean;
  noteOutput(text: string): void;
  /** Ends our own process, and only lets go of an attached one. */
  kill(): Promise<void>;
}
