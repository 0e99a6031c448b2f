import type { PageNotes } from '../../common/contract/resuming.ts';

/** What only the page would otherwise know. It may hold a typed secret, so it is never written anywhere. */
export class KeptNotes {
  #notes: PageNotes = { drafts: [], unsaved: [] };

  keep(notes: PageNotes): void {
    this.#notes = notes;
  }

  /** The screen is given only once, in case showing it is what makes the page crash. */
  take(): PageNotes {
    const notes = this.#notes;
    this.#notes = { ...notes, screen: undefined };
    return notes;
  }

  /** The page may not live to hear that its save failed. */
  async followSave({ name, text }: PageNotes['unsaved'][number], saving: Promise<void>): Promise<void> {
    const note = (...own: PageNotes['unsaved']): void => {
      const others = this.#notes.unsaved.filter((file) => file.name !== name);
      this.#notes = { ...this.#notes, unsaved: [...others, ...own] };
    };
    try {
      await saving;
      note();
    } catch (error) {
      note({ name, text });
      throw error;
    }
  }
}
