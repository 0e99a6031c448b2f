/** What macOS asks the app to open, from the Finder or the Dock. It asks before there is a page, too. */
export class OutsideFiles {
  readonly #waiting: string[] = [];
  #open: ((files: readonly string[]) => void) | undefined;

  /** Files that are dropped together come one by one, and are passed on together. */
  add(file: string): void {
    if (this.#waiting.push(file) === 1) setTimeout(() => this.#pass());
  }

  openWith(open: (files: readonly string[]) => void): void {
    this.#open = open;
    this.#pass();
  }

  #pass(): void {
    if (this.#waiting.length > 0) this.#open?.(this.#waiting.splice(0));
  }
}
