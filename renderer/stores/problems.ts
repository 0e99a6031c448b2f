import { liesIn } from '../../electron/common/forms/field-paths.ts';
import type { OutlineEntry } from '../../electron/common/forms/outline.ts';
import { editBetween, growthOf } from '../../electron/common/syntax/text-edit.ts';
import {
  describeDiagnostic,
  type Diagnostic,
  type Position,
} from '../../electron/common/values/diagnostics.ts';
import { formatPath } from '../../electron/common/values/path.ts';
import { fileNamed, type TextFile, unlessSame, useDocuments } from './documents.ts';
import { useStoredState } from './state.ts';
import { useWorkspace } from './workspace.ts';
import { workspaceStore } from './workspace-store.ts';
import { onEvent } from './events.ts';

interface Problems {
  /** From the latest validation. */
  readonly validated: readonly Diagnostic[];
  /** From the latest plan or apply, until the next edit. */
  readonly fromRun: readonly Diagnostic[];
}

export const useProblemStore = workspaceStore<Problems>(() => ({ validated: [], fromRun: [] }));

const identity = (problem: Diagnostic): string =>
  `${describeDiagnostic(problem)} ${problem.address} ${formatPath(problem.path ?? [])}`;

const useAllProblems = workspaceStore<{ all: readonly Diagnostic[] }>(() => ({ all: [] }));

/** Everything that is wrong with the files, the providers and the state, each thing once. */
export const useProblems = (): readonly Diagnostic[] => useAllProblems(({ all }) => all);

/** The rest of such a message lists folders and commands, which the Providers screen shows as lists and buttons. */
export function briefly(notFound: Diagnostic): Diagnostic {
  const [first = ''] = notFound.detail.split('\n\n');
  return { ...notFound, detail: first.includes('\n') ? '' : first };
}

/** An empty folder is where a workspace starts. Plan still refuses it. */
const isAboutEmptiness = ({ summary }: Diagnostic): boolean => summary === 'No configuration files';

function gather(): void {
  const { validated, fromRun } = useProblemStore.getState();
  const providers = useWorkspace.getState().providers ?? [];
  const repeated = new Set([...validated, ...fromRun].map(({ summary, detail }) => summary + detail));
  const missing = new Set(
    providers.filter(({ path }) => !path).flatMap(({ problems }) => problems.map(({ summary }) => summary)),
  );
  const found = [
    ...useDocuments.getState().files.flatMap(({ diagnostics }) => diagnostics),
    // A provider's blocks repeat its problem, and with a place.
    ...providers
      .flatMap(({ problems }) => problems)
      .filter(({ summary, detail }) => !repeated.has(summary + detail)),
    ...(useStoredState.getState().failure ?? []),
    ...validated.filter((problem) => !isAboutEmptiness(problem)),
    ...fromRun,
  ].map((problem) => (missing.has(problem.summary) ? briefly(problem) : problem));
  const unique = [...new Map(found.map((problem) => [identity(problem), problem])).values()];
  useAllProblems.setState(({ all }) => ({ all: unlessSame(all, unique) }));
}

export function concerns(problem: Diagnostic, { address, block }: OutlineEntry): boolean {
  const isAbout = problem.address === address || problem.address?.startsWith(`${address}[`) === true;
  // A local value or a module's argument has no block of its own.
  const hasNoBlock = problem.address === undefined || /^(?:local|module)\./.test(problem.address);
  return isAbout || (hasNoBlock && liesIn(problem, block.range));
}

/** The block that each problem concerns, without comparing every one with every block. */
export function entriesOf(
  problems: readonly Diagnostic[],
  outline: readonly OutlineEntry[],
): (OutlineEntry | undefined)[] {
  if (problems.length === 0) return [];
  const byKey = new Map(outline.map((entry) => [entry.key, entry]));
  return problems.map((problem) => {
    const named = byKey.get(problem.address?.replace(/\[.*/s, '') ?? '');
    return named ?? outline.find((entry) => concerns(problem, entry));
  });
}

const countLines = (text: string): number => text.split('\n').length;

/** Keeps problems on their text until the next validation. */
function movedWith(problems: readonly Diagnostic[], before: TextFile, after: string): readonly Diagnostic[] {
  if (!problems.some(({ range }) => range?.file === before.name)) return problems;
  const edit = editBetween(before.text, after);
  const lines = countLines(edit.text) - countLines(before.text.slice(edit.start, edit.end));
  const moved = (place: Position, isAfter: boolean): Position =>
    isAfter ? { ...place, offset: place.offset + growthOf(edit), line: place.line + lines } : place;
  return problems.map((problem) => {
    const { range } = problem;
    if (range?.file !== before.name || range.end.offset < edit.end) return problem;
    const start = moved(range.start, range.start.offset >= edit.end);
    return { ...problem, range: { ...range, start, end: moved(range.end, true) } };
  });
}

onEvent('problems', ({ problems }) => useProblemStore.setState({ validated: problems }));
useProblemStore.subscribe(gather);
useWorkspace.subscribe(gather);
useStoredState.subscribe(gather);
useDocuments.subscribe((documents, before) => {
  if (documents.files === before.files && documents.jsonFiles === before.jsonFiles) return;
  let { validated } = useProblemStore.getState();
  for (const file of [...before.files, ...before.jsonFiles]) {
    const now = fileNamed(documents, file.name);
    if (!now || now === file) continue;
    // The window finds syntax errors itself, and sooner.
    const own = new Set(
      before.files.find((each) => each === file)?.diagnostics.map(({ summary }) => summary),
    );
    const others = validated.filter(({ summary, range }) => range?.file !== file.name || !own.has(summary));
    validated = unlessSame(validated, movedWith(others, file, now.text));
  }
  useProblemStore.setState({ validated, fromRun: [] });
});
