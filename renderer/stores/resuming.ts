// Going on after a crash of the page, from what the main process has kept.
import { call } from './bridge.ts';
import { holdUnsaved, useDocuments } from './documents.ts';
import { useDrafts } from './drafts.ts';
import { type Screen, showScreen, useNavigation } from './navigation.ts';
import { rejoinRun } from './run.ts';

/** The main process gives the screen back only once. It is told again if the page has survived showing it. */
const SURVIVED_MS = 10_000;

function sendNotes(): void {
  void call('keepPageNotes', {
    screen: useNavigation.getState().screen,
    drafts: useDrafts.getState().drafts,
    unsaved: useDocuments.getState().conflicts.map(({ name, mine }) => ({ name, text: mine })),
  });
}

/** Call it only after `resume`, or the notes of a new page would replace those of the old. */
export function keepNotes(): void {
  useNavigation.subscribe(({ screen }, before) => screen !== before.screen && sendNotes());
  useDrafts.subscribe(sendNotes);
  setTimeout(sendNotes, SURVIVED_MS);
  useDocuments.subscribe(({ conflicts }, before) => conflicts !== before.conflicts && sendNotes());
}

export async function resume(): Promise<void> {
  const { notes, run } = await call('resume');
  const isApplying = run?.applying !== undefined && run.endedAt === undefined;
  showScreen((notes.screen as Screen | undefined) ?? (isApplying ? 'plan' : 'workspace'));
  useDrafts.setState({ drafts: notes.drafts });
  holdUnsaved(notes.unsaved);
  if (run) void rejoinRun(run);
}
