import type { StoreApi } from 'zustand';
import type { Secret } from '../../electron/common/forms/secret-variables.ts';
import { type Diagnostic, errorDiagnostic } from '../../electron/common/values/diagnostics.ts';
import { type Path, pathsEqual, pathStartsWith, type PathStep } from '../../electron/common/values/path.ts';
import { workspaceStore } from './workspace-store.ts';
import { useDocuments } from './documents.ts';

export interface DraftPlace {
  /** The top-level block's key. */
  readonly block: string;
  readonly path: Path;
  /** Which of a field's text boxes. */
  readonly box: 'value' | 'expression' | 'key';
}

/** Typed text that cannot go into the file. While there is any, nothing is planned or applied. */
export interface Draft extends DraftPlace {
  readonly text: string;
  readonly message: string;
  /** What stood in the file when it was typed. If that is changed by other means, the draft gives way. */
  readonly over: string;
  /** It is valid, but waits to be told where it may be kept. */
  readonly secret?: Secret;
}

export const useDrafts = workspaceStore<{ drafts: readonly Draft[] }>(() => ({ drafts: [] }));

export const isAt = (draft: Draft, { block, path, box }: DraftPlace): boolean =>
  draft.block === block && draft.box === box && pathsEqual(draft.path, path);

export type DraftStore = StoreApi<{ drafts: readonly Draft[] }>;

function dropFrom(store: DraftStore, isDropped: (draft: Draft) => boolean): void {
  const { drafts } = store.getState();
  if (drafts.some(isDropped)) store.setState({ drafts: drafts.filter((draft) => !isDropped(draft)) });
}

export const dropDrafts = (isDropped: (draft: Draft) => boolean): void => dropFrom(useDrafts, isDropped);

/** Looks after the drafts of one form. */
export interface DraftKeeper {
  readonly block: string;
  readonly keep: (draft: Draft) => void;
  readonly drop: (isDropped: (draft: Draft) => boolean) => void;
  readonly dropUnder: (path: Path) => void;
  /** Keeps drafts with their fields when the step below `parent` changes. */
  readonly move: (parent: Path, move: (step: PathStep) => PathStep) => void;
}

export function draftKeeper(store: DraftStore, block: string): DraftKeeper {
  const isUnder = (draft: Draft, path: Path): boolean =>
    draft.block === block && pathStartsWith(draft.path, path);
  return {
    block,
    keep: (draft) =>
      store.setState(({ drafts }) => ({ drafts: [...drafts.filter((other) => !isAt(other, draft)), draft] })),
    drop: (isDropped) => dropFrom(store, isDropped),
    dropUnder: (path) => dropFrom(store, (draft) => isUnder(draft, path)),
    move: (parent, move) => {
      const moved = (draft: Draft): Draft => {
        const step = isUnder(draft, parent) ? draft.path[parent.length] : undefined;
        return step ? { ...draft, path: draft.path.with(parent.length, move(step)) } : draft;
      };
      store.setState(({ drafts }) => ({ drafts: drafts.map(moved) }));
    },
  };
}

export function draftDiagnostic({ block, path, message }: Draft): Diagnostic {
  return errorDiagnostic(message, 'What you typed is not in the file yet.', { address: block, path });
}

useDocuments.subscribe(({ outline }, before) => {
  if (outline === before.outline) return;
  const isIn = (entries: typeof outline, block: string): boolean => entries.some(({ key }) => key === block);
  dropDrafts(({ block }) => isIn(before.outline, block) && !isIn(outline, block));
});
