import { objectId } from '../../common/addresses/resource.ts';
import { type ChangeKind, changeKind, describeChange } from '../../common/changes/describe.ts';
import type { DiffLine } from '../../common/changes/diff-line.ts';
import { diffOutput } from '../../common/changes/diff.ts';
import { isReplace, type OutputChange, type ResourceChange } from '../../common/changes/plan.ts';
import type { PreviewedChange, PreviewView } from '../../common/contract/assistance.ts';
import type { Request } from '../../common/contract/requests.ts';
import { diagnosticsOf } from '../../common/values/diagnostics.ts';
import { subjectOf } from '../../engine/graph/subject.ts';
import type { BlockPreview } from '../../engine/live/preview.ts';
import type { Gap } from '../../engine/live/recording.ts';
import { duringOperation } from '../calls/operations.ts';
import type { LiveProject, PreviewOutcome } from '../live/live-project.ts';
import type { HeldSubjects } from './held-subjects.ts';
import { changeSubject, type Subject } from './subjects.ts';

const LINES_SENT_ALONG = 3;
const NOTES_SHOWN = 3;
const NOT_KNOWN_YET = /not known until apply|known when planning/;

const WAITS = {
  busy: 'The preview goes on when the running operation has ended.',
  'state-changed': 'The state has changed outside this window since the last plan.',
};

const OUTPUT_KINDS: Readonly<Record<OutputChange['action'], ChangeKind>> = {
  'no-op': 'unchanged',
  create: 'create',
  update: 'update',
  delete: 'destroy',
};

const needsWords = ({ action, reason, previousAddress, importing }: ResourceChange): boolean =>
  isReplace(action) || Boolean(reason ?? previousAddress ?? importing);

/** The pane is short, and a new object's many unknowns would push what was just typed out of sight. */
function knownFirst(lines: readonly DiffLine[]): DiffLine[] {
  const isLate = (line: DiffLine, index: number): boolean =>
    line.depth === 0 &&
    (lines[index + 1]?.depth ?? 0) === 0 &&
    (line.kind === 'fold' ||
      (line.kind === 'value' && line.after?.kind === 'unknown' && !line.forcesReplacement));
  return [...lines.filter((line, index) => !isLate(line, index)), ...lines.filter(isLate)];
}

function describeGap(gap: Gap): string {
  const subject = 'node' in gap ? subjectOf(gap.node).address : gap.address;
  return {
    unconfigured: `The last plan did not configure ${subject}.`,
    reconfigured: `The settings of ${subject} have changed since the last plan.`,
    ended: `The process of ${subject} has ended, or its binary or launch profile has changed.`,
    read: `${subject} is new or changed. Its values are unknown until Plan reads it.`,
    open: `${subject} is new or changed. Its values are unknown until Plan opens it.`,
    import: `${subject} is to be imported, which only Plan does.`,
    refresh: `The last plan did not refresh ${subject}, so it is taken as the state has it.`,
  }[gap.kind];
}

function notesOf(gaps: readonly Gap[]): string[] {
  const notes = [...new Set(gaps.map(describeGap))];
  const more = notes.length - NOTES_SHOWN;
  return more > 1 ? [...notes.slice(0, NOTES_SHOWN), `${more} more things wait for Plan.`] : notes;
}

function unfinished({ errors, gaps }: BlockPreview): PreviewView {
  // A count that rests on an unread data source is no mistake.
  const problems = errors.filter(({ detail }) => gaps.length === 0 || !NOT_KNOWN_YET.test(detail));
  return problems.length > 0 || gaps.length === 0
    ? { kind: 'invalid', problems }
    : { kind: 'waiting', notes: notesOf(gaps) };
}

/** The live previews of a window. Each request ends the one before it. */
export class Previews {
  readonly #live: LiveProject;
  readonly #subjects: HeldSubjects;
  #running: AbortController | undefined;

  constructor(live: LiveProject, subjects: HeldSubjects) {
    this.#live = live;
    this.#subjects = subjects;
  }

  async preview(request: Request<'preview'>): Promise<PreviewView | undefined> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const outcome = await duringOperation('preview', () => this.#live.preview(request, signal)).catch(
      (error: unknown): PreviewOutcome => ({ kind: 'unreadable', errors: diagnosticsOf(error) }),
    );
    if (signal.aborted) return undefined;
    switch (outcome.kind) {
      case 'unplanned':
        return { kind: 'unplanned' };
      case 'unreadable':
        return { kind: 'invalid', problems: outcome.errors };
      case 'previewed':
        return outcome.complete ? this.#present(outcome) : unfinished(outcome);
      default:
        return { kind: 'waiting', notes: [WAITS[outcome.kind]] };
    }
  }

  #present({ steps, outputs, gaps }: BlockPreview): PreviewView {
    const all: (Omit<PreviewedChange, 'key'> & { subject: Subject })[] = [
      ...steps.map(({ change }) => ({
        address: objectId(change.address, change.deposed),
        kind: changeKind(change),
        explanation: needsWords(change) ? describeChange(change) : '',
        subject: changeSubject(change),
      })),
      ...outputs.map((output) => ({
        address: `output.${output.name}`,
        kind: OUTPUT_KINDS[output.action],
        explanation: '',
        subject: { ...output, lines: () => diffOutput(output) },
      })),
    ].sort((a, b) => Number(a.kind === 'unchanged') - Number(b.kind === 'unchanged'));
    return {
      kind: 'ready',
      id: this.#subjects.hold('preview', new Map(all.map(({ address, subject }) => [address, subject]))),
      changes: all.map(({ subject, ...change }, index) => ({
        ...change,
        key: change.address,
        ...(index < LINES_SENT_ALONG &&
          change.kind !== 'unchanged' && { lines: knownFirst(subject.lines()) }),
      })),
      notes: notesOf(gaps),
    };
  }
}
