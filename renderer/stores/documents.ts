import type { FileView } from '../../electron/common/contract/documents.ts';
import { Buffers, type Conflict } from '../../electron/common/editing/buffers.ts';
import { History, type Step, type Typing } from '../../electron/common/editing/history.ts';
import {
  isNativeSyntax,
  type OutlineEntry,
  outlineAfter,
  type ParsedFile,
  parsedFile,
  withText,
} from '../../electron/common/forms/outline.ts';
import { compareText } from '../../electron/common/values/text.ts';
import { call } from './bridge.ts';
import { onEvent } from './events.ts';
import { showScreen } from './navigation.ts';
import { showNotice } from './notices.ts';
import { onLeavingWorkspace, workspaceStore } from './workspace-store.ts';

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

export interface Document extends ParsedFile {
  /** Another with every change of the text. */
  readonly revision: number;
}

export interface Documents {
  readonly files: readonly Document[];
  readonly outline: readonly OutlineEntry[];
  /** The files that no form edits. */
  readonly jsonFiles: readonly TextFile[];
  readonly conflicts: readonly Conflict[];
  readonly saving: boolean;
  /** Counts the times that text came from disk or from the history rather than from typing. */
  readonly loads: number;
}

export const useDocuments = workspaceStore<Documents>(() => ({
  files: [],
  outline: [],
  jsonFiles: [],
  conflicts: [],
  saving: false,
  loads: 0,
}));

function openBuffers(): Buffers {
  const opened: Buffers = new Buffers(
    {
      read: () => call('files'),
      save: (file) => call('saveFile', file),
      newRevision: () => crypto.randomUUID(),
    },
    {
      onLoaded: (mergedNames) => {
        if (opened !== buffers) return;
        publish([], true);
        if (mergedNames.length > 0)
          showNotice(`Merged your edit with an outside change to ${mergedNames.join(', ')}`);
        if (opened.conflicts.length > 0) showScreen('workspace');
      },
      onSettled: () => useDocuments.setState({ saving: buffers.isSaving }),
    },
  );
  return opened;
}

let buffers = openBuffers();
let history = new History();

export const editHistory = (): History => history;

export function fileNamed({ files, jsonFiles }: Documents, name: string): TextFile | ParsedFile | undefined {
  return (isNativeSyntax(name) ? files : jsonFiles).find((file) => file.name === name);
}

const isParsed = (file: TextFile | undefined): file is Document => file !== undefined && 'body' in file;

/** The same array if it has the same items, so that nothing is drawn again. */
export const unlessSame = <Item>(before: readonly Item[], after: readonly Item[]): readonly Item[] =>
  before.length === after.length && before.every((item, index) => item === after[index]) ? before : after;

let revisions = 0;

const revised = (file: ParsedFile): Document => ({ ...file, revision: ++revisions });

/** Shows the buffers' texts. `given` are parses that need not be made again. */
function publish(given: readonly TextFile[], isLoad: boolean): void {
  const before = useDocuments.getState();
  const all = [...buffers.texts]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, text]): TextFile => {
      const known = fileNamed(before, name);
      if (known?.text === text) return known;
      if (!isNativeSyntax(name)) return { name, text };
      const parsed = given.filter(isParsed).find((file) => file.name === name && file.text === text);
      return revised(parsed ?? (isParsed(known) ? withText(known, text) : parsedFile(name, text)));
    });
  const files = unlessSame(before.files, all.filter(isParsed));
  const jsonFiles = unlessSame(
    before.jsonFiles,
    all.filter((file) => !isParsed(file)),
  );
  useDocuments.setState({
    files,
    jsonFiles,
    outline: files === before.files ? before.outline : outlineAfter(before.outline, files),
    conflicts: unlessSame(before.conflicts, buffers.conflicts),
    saving: buffers.isSaving,
    loads: before.loads + Number(isLoad && (files !== before.files || jsonFiles !== before.jsonFiles)),
  });
}

export const loadFiles = (views: readonly FileView[]): void => buffers.load(views);

/** Asks the user about texts that an earlier page could not save. */
export const holdUnsaved = (files: readonly TextFile[]): void => buffers.hold(files);

/** Takes what is on disk. */
export const reloadFiles = (): Promise<void> => buffers.reload();

/** Shows and saves new texts, and returns what changed. The history is the caller's to keep. */
export function putFiles(files: readonly TextFile[], isLoad: boolean): Step {
  const { texts } = buffers;
  const step = files
    .map(({ name, text }) => ({ name, before: texts.get(name) ?? '', after: text }))
    .filter(({ before, after }) => before !== after);
  for (const { name, after } of step) buffers.write(name, after);
  if (step.length > 0) publish(files, isLoad);
  return step;
}

export const takesText = (element: unknown): element is HTMLElement =>
  element instanceof HTMLElement &&
  (element.isContentEditable || element.matches('textarea, input:not([type=radio], [type=checkbox])'));

function typingNow(): Typing | undefined {
  const typist = document.activeElement;
  return takesText(typist) ? { typist, time: performance.now() } : undefined;
}

/** Shows the new text at once, and sends it to be saved. A run of typing in one box is undone as one step. */
export function writeFile(file: TextFile): void {
  const step = putFiles([file], false);
  if (step.length > 0) history.record(step, typingNow());
}

/** One step of the history, apart from any typing around it. */
export function writeFiles(files: readonly TextFile[]): void {
  const step = putFiles(files, true);
  if (step.length > 0) history.record(step);
}

/** If that gives up the user's text, Undo brings it back. */
export function resolveConflict({ name, mine, theirs }: Conflict, side: 'mine' | 'theirs'): void {
  buffers.resolve(name, side);
  if (side === 'theirs') history.record([{ name, before: mine, after: theirs ?? '' }]);
}

/** False if an edit could not be saved. The user is then being asked about it. */
export async function allSaved(): Promise<boolean> {
  const isSaved = await buffers.allSaved();
  if (!isSaved) showScreen('workspace');
  return isSaved;
}

onEvent('files-changed', () => void reloadFiles());
onLeavingWorkspace(() => {
  buffers = openBuffers();
  history = new History();
});
