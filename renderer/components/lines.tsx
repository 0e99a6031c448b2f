import './lines.css';
import { type CSSProperties, type ReactNode, use, useMemo, useState } from 'react';
import { Button } from 'react-aria-components';
import { countOf } from '../../electron/common/changes/describe.ts';
import {
  type DiffLine,
  displayText,
  type FoldLine,
  LINE_SYMBOLS,
} from '../../electron/common/changes/diff-line.ts';
import { plainLine } from '../../electron/common/changes/plain-text.ts';
import type { Request } from '../../electron/common/contract/requests.ts';
import type { Path } from '../../electron/common/values/path.ts';
import { call } from '../stores/bridge.ts';
import { useStoredState } from '../stores/state.ts';
import { useLoaded } from '../stores/use-loaded.ts';
import { Breakable } from './breakable.tsx';
import { DiagnosticList } from './diagnostics.tsx';
import { LineValues, Marked, SearchedWords, type SideName } from './line-values.tsx';
import { useDrawTurn } from './use-draw-turn.ts';

type Subject = Request<'lines'>;

const PAGE = 100;
const WIDEST_LABEL = 32;
const SHORT_LABEL = 18;
/** Every edit's preview is a plan too, and only the latest few can still be shown. */
const REMEMBERED_PLANS = 6;
const REMEMBERED = 500;
const ACTION_WORDS = { add: 'added', remove: 'removed', change: 'changed', keep: undefined };

function Secret({ subject, side, path }: { subject: Subject; side: SideName; path: Path }): ReactNode {
  const [isShown, setShown] = useState(false);
  const { value: lines, failure } = useLoaded(
    isShown ? JSON.stringify([subject, side, path]) : undefined,
    () => call('reveal', { subject, side, path }),
  );
  const [first, ...rest] = lines ?? [];
  return (
    <>
      {first?.kind === 'value' ? (
        <span className={side}>{first.after && displayText(first.after)}</span>
      ) : (
        <span className={side} role="img" aria-label="sensitive">
          ••••••••
        </span>
      )}
      <Button className="badge tone-accent" onPress={() => setShown(!isShown)}>
        {isShown ? 'hide' : 'reveal'}
      </Button>
      {rest.length > 0 && <Lines subject={subject} lines={rest} plain />}
      <DiagnosticList diagnostics={failure} />
    </>
  );
}

/** A name that is too long for its column breaks between its words. */
function Label({ text }: { text: string }): ReactNode {
  const isSearched = use(SearchedWords).length > 0;
  if (isSearched || text.length <= SHORT_LABEL) return <Marked text={text} />;
  return <Breakable text={text} />;
}

const indented = (depth: number): CSSProperties => ({ marginLeft: `${depth * 2}ch` });

/** What was inside a value that becomes unknown has nothing to be compared with, so it starts folded. */
function foldingOldText(lines: readonly DiffLine[]): DiffLine[] {
  const result: DiffLine[] = [];
  let old: { depth: number; lines: DiffLine[] } | undefined;
  for (const line of lines) {
    if (old && line.depth >= old.depth && line.kind !== 'fold') {
      if (old.lines.push(line) > 1) result.pop();
      result.push({ kind: 'fold', ...old, count: old.lines.length });
    } else {
      const isPending = line.kind === 'value' && line.after?.kind === 'unknown';
      old = isPending ? { depth: line.depth + 1, lines: [] } : undefined;
      result.push(line);
    }
  }
  return result;
}

function foldWords({ count, lines: [first] }: FoldLine): string {
  return first?.kind !== 'fold' && first?.action === 'remove'
    ? countOf(count, 'old line')
    : `${count} unchanged`;
}

function endOfLabels(lines: readonly DiffLine[]): number {
  return lines.reduce(
    (end, line) => (line.kind === 'value' ? Math.max(end, line.depth * 2 + line.label.length) : end),
    0,
  );
}

/** `plain` is for lines that all say the same, where tinting each would only be noise. */
function Lines({
  subject,
  lines,
  plain,
  labelEnd: leastEnd = 0,
}: {
  subject: Subject;
  lines: readonly DiffLine[];
  plain: boolean;
  labelEnd?: number;
}): ReactNode {
  const [unfolded, setUnfolded] = useState<ReadonlySet<FoldLine>>(new Set());
  const [limit, setLimit] = useState(PAGE);
  const words = use(SearchedWords);
  const isOpen = (fold: FoldLine): boolean =>
    unfolded.has(fold) ||
    words.some((word) => fold.lines.some((line) => plainLine(line).toLowerCase().includes(word)));
  const shown = lines.flatMap((line, index) =>
    (line.kind === 'fold' && isOpen(line) ? line.lines : [line]).map((part, inner) => ({
      line: part,
      key: `${index} ${inner}`,
    })),
  );
  const labelEnd = Math.max(leastEnd, endOfLabels(shown.map(({ line }) => line)));
  return (
    <div className={plain ? 'lines plain' : 'lines'} tabIndex={-1}>
      {shown.slice(0, limit).map(({ line, key }) =>
        line.kind === 'fold' ? (
          <Button
            key={key}
            className="line fold"
            onPress={({ target }) => {
              // The button goes, and the keyboard must not lose its place with it.
              target.parentElement?.focus({ preventScroll: true });
              setUnfolded(new Set([...unfolded, line]));
            }}
          >
            <span className="line-symbol" style={indented(line.depth)} />… {foldWords(line)}
          </Button>
        ) : (
          <div key={key} className={`line ${line.action}`}>
            <span className="line-symbol" style={indented(line.depth)} title={ACTION_WORDS[line.action]}>
              {LINE_SYMBOLS[line.action]}
            </span>
            {line.kind === 'text' && (
              <span className="line-text">
                <Marked text={line.text} />
              </span>
            )}
            {line.kind === 'value' && line.label && (
              <span
                className="line-label"
                style={{ minWidth: `${Math.min(labelEnd, WIDEST_LABEL) - line.depth * 2}ch` }}
              >
                <Label text={line.label} />
              </span>
            )}
            {line.kind === 'value' && (
              <LineValues
                line={line}
                secret={(side, path) => <Secret subject={subject} side={side} path={path} />}
              />
            )}
          </div>
        ),
      )}
      {shown.length > limit && (
        <Button className="line fold" onPress={() => setLimit(limit + 10 * PAGE)}>
          <span className="line-symbol" />… {shown.length - limit} more lines
        </Button>
      )}
    </div>
  );
}

/** Lines that the window already has. `subject` names the held values from which a secret is revealed. */
export function DiffLines({
  subject,
  lines,
  plain = false,
}: {
  subject: Subject;
  lines: readonly DiffLine[];
  plain?: boolean;
}): ReactNode {
  const folded = useMemo(() => foldingOldText(lines), [lines]);
  return (
    <div className="subject-lines">
      <Lines subject={subject} lines={folded} plain={plain} />
    </div>
  );
}

type KeyedLines = readonly { readonly key: string; readonly lines: readonly DiffLine[] }[];

/** By plan, so that a card that scrolls back into view has its height at once. */
const remembered = new Map<string | undefined, Map<string, KeyedLines>>();

/** Makes the entry the newest, and drops the oldest beyond the limit. */
function keep<Key, Value>(kept: Map<Key, Value>, key: Key, value: Value, limit: number): Map<Key, Value> {
  kept.delete(key);
  kept.set(key, value);
  const oldest = kept.keys().next();
  if (!oldest.done && kept.size > limit) kept.delete(oldest.value);
  return kept;
}

async function loadLines(
  version: string,
  planId: string | undefined,
  keys: readonly string[],
): Promise<KeyedLines> {
  const loaded = await Promise.all(
    keys.map(async (key) => ({ key, lines: foldingOldText(await call('lines', { planId, key })) })),
  );
  if (planId !== undefined) {
    const ofPlan = keep(remembered.get(planId) ?? new Map<string, KeyedLines>(), version, loaded, REMEMBERED);
    keep(remembered, planId, ofPlan, REMEMBERED_PLANS);
  }
  return loaded;
}

/** The values of objects or outputs, one after another: their diffs in a plan, or else what state holds. */
export function SubjectLines({
  planId,
  keys,
  plain = planId === undefined,
}: {
  planId?: string;
  keys: readonly string[];
  plain?: boolean;
}): ReactNode {
  const stateVersion = useStoredState(({ view }) => view?.version);
  const version = JSON.stringify([planId ?? stateVersion, keys]);
  const known = useMemo(() => remembered.get(planId)?.get(version), [planId, version]);
  const { value: loaded, failure } = useLoaded(known ? undefined : version, () =>
    loadLines(version, planId, keys),
  );
  const count = (loaded ?? []).reduce((sum, { lines }) => sum + lines.length, 0);
  const value = useDrawTurn(loaded, count) ? loaded : known;
  // Several outputs line up as one table.
  const labelEnd = keys.length > 1 ? endOfLabels(value?.flatMap(({ lines }) => lines) ?? []) : 0;
  return (
    <div key={version} className="subject-lines" aria-busy={!value && !failure}>
      {value?.map(({ key, lines }) => (
        <Lines key={key} subject={{ planId, key }} lines={lines} plain={plain} labelEnd={labelEnd} />
      ))}
      {value?.every(({ lines }) => lines.length === 0) && <div className="line muted">No attributes</div>}
      <DiagnosticList diagnostics={failure} />
    </div>
  );
}
