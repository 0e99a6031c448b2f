import type { TryoutItem, TryoutReference, TryoutView } from '../../../electron/common/contract/tryouts.ts';
import { referenceKey } from '../../../electron/common/schema/search/listing-types.ts';
import { onEvents } from '../../stores/events.ts';
import { workspaceStore } from '../../stores/workspace-store.ts';

const MOST_MESSAGES = 2000;

/** What the user has entered for one type. */
export interface Draft {
  readonly text: string;
  readonly limit: number;
  readonly includesObjects: boolean;
}

/** How one provider is configured, for all its types. */
export interface Choice {
  /** Undefined for the settings below. */
  readonly name: string | undefined;
  readonly settings: string;
}

export interface Outcome {
  readonly view: TryoutView;
  readonly items: readonly TryoutItem[];
  /** How many earlier messages were dropped. */
  readonly dropped: number;
}

interface Tryouts {
  readonly drafts: ReadonlyMap<string, Draft>;
  readonly choices: ReadonlyMap<string, Choice>;
  /** What each outcome was made from. */
  readonly sent: ReadonlyMap<string, Draft & Choice>;
  readonly outcomes: ReadonlyMap<string, Outcome>;
  /** The forms on screen in which a box holds half an expression. */
  readonly unfinished: { readonly arguments: boolean; readonly settings: boolean };
}

const EMPTY_DRAFT: Draft = { text: '', limit: 100, includesObjects: false };

export const useTryouts = workspaceStore<Tryouts>(() => ({
  drafts: new Map(),
  choices: new Map(),
  sent: new Map(),
  outcomes: new Map(),
  unfinished: { arguments: false, settings: false },
}));

/** All that there is about one type. */
export interface Tried extends Draft, Choice {
  readonly reference: TryoutReference;
  readonly outcome?: Outcome;
  /** The forms are as they were for the outcome. */
  readonly isCurrent: boolean;
  readonly isUnfinished: boolean;
}

export function triedIn(state: Tryouts, reference: TryoutReference): Tried {
  const key = referenceKey(reference);
  const entered = {
    ...(state.drafts.get(key) ?? EMPTY_DRAFT),
    ...(state.choices.get(reference.provider) ?? { name: reference.provider, settings: '' }),
  };
  const sent = state.sent.get(key);
  const isUnfinished = state.unfinished.arguments || state.unfinished.settings;
  const isSameProvider =
    sent?.name === entered.name && (entered.name !== undefined || sent?.settings === entered.settings);
  const isCurrent =
    !isUnfinished && sent?.text === entered.text && (reference.kind === 'function' || isSameProvider);
  return { ...entered, reference, outcome: state.outcomes.get(key), isCurrent, isUnfinished };
}

export function setDraft(reference: TryoutReference, changes: Partial<Draft>): void {
  const key = referenceKey(reference);
  useTryouts.setState(({ drafts }) => ({
    drafts: new Map(drafts).set(key, { ...EMPTY_DRAFT, ...drafts.get(key), ...changes }),
  }));
}

export function setChoice(provider: string, changes: Partial<Choice>): void {
  useTryouts.setState(({ choices }) => ({
    choices: new Map(choices).set(provider, {
      name: provider,
      settings: '',
      ...choices.get(provider),
      ...changes,
    }),
  }));
}

export function setUnfinished(changes: Partial<Tryouts['unfinished']>): void {
  useTryouts.setState(({ unfinished }) => ({ unfinished: { ...unfinished, ...changes } }));
}

onEvents('tryout', (events) =>
  useTryouts.setState((state) => {
    const outcomes = new Map(state.outcomes);
    for (const { view, items: added } of events) {
      const key = referenceKey(view.reference);
      const known = outcomes.get(key);
      const earlier = known?.view.id === view.id ? known : undefined;
      const items = [...(earlier?.items ?? []), ...added];
      const surplus = view.reference.kind === 'action' ? Math.max(0, items.length - MOST_MESSAGES) : 0;
      outcomes.set(key, { view, items: items.slice(surplus), dropped: (earlier?.dropped ?? 0) + surplus });
    }
    return { outcomes };
  }),
);
