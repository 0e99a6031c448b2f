const SLICE_MS = 6;
const PAUSE_MS = 100;

/** Does work in slices, and only while nothing more urgent goes on. It never keeps the process alive. */
export class IdleWork {
  readonly #isBusy: () => boolean;
  readonly #work: (hasTime: () => boolean) => boolean;
  #isScheduled = false;

  /** `work` says whether it is done. */
  constructor(isBusy: () => boolean, work: (hasTime: () => boolean) => boolean) {
    this.#isBusy = isBusy;
    this.#work = work;
  }

  schedule(delay = 0): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setTimeout(() => {
      this.#isScheduled = false;
      const until = performance.now() + SLICE_MS;
      if (this.#isBusy()) this.schedule(PAUSE_MS);
      else if (!this.#work(() => performance.now() < until)) this.schedule();
    }, delay).unref();
  }
}
