import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/** Lets many pieces of work start one after another, with a pause for the event loop whenever they have held it long. */
export class Pace {
  private last: Promise<void> = Promise.resolve();
  private sliceStart = performance.now();

  turn(): Promise<void> {
    this.last = this.last.then(async () => {
      if (performance.now() - this.sliceStart < SLICE_MS) return;
      await setImmediate();
      this.sliceStart = performance.now();
    });
    return this.last;
  }
}

const ITEMS_PER_TURN = 20;

/** Goes through many items without holding up the event loop. */
export async function inSlices<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
  const pace = new Pace();
  let count = 0;
  for (const item of items) {
    if (++count % ITEMS_PER_TURN === 0) await pace.turn();
    work(item);
  }
}
