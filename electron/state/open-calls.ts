import type { JournalRecord } from './journal-format.ts';
import type { RemoteCall } from './model.ts';

/** The calls that were announced and have not settled. */
export class OpenCalls {
  readonly #calls = new Map<string, RemoteCall>();

  get all(): RemoteCall[] {
    return [...this.#calls.values()];
  }

  get size(): number {
    return this.#calls.size;
  }

  follow(record: JournalRecord): void {
    const keyOf = ({ operation, id }: RemoteCall): string => `${operation} ${id}`;
    if (record.kind === 'announce') this.#calls.set(keyOf(record.call), record.call);
    if (record.kind === 'commit' && record.settles) this.#calls.delete(keyOf(record.settles));
  }
}
