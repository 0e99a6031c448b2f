import { countOf } from '../common/changes/describe.ts';
import { diffChange } from '../common/changes/diff.ts';
import type { UnreadRow } from '../common/imports/row.ts';
import { type RowStatus, STATUS_WORDS } from '../common/imports/status.ts';
import { isError } from '../common/values/diagnostics.ts';
import { stepSelector } from '../common/values/path.ts';
import { MASK } from '../plugin/secrets.ts';
import type { ImportSummary, RowResult } from '../workbench/import/types.ts';
import { diffLinesText } from './diff-text.ts';
import { type Line, spaced, type Span, type Style, styled, wrap } from './styled.ts';

const MAX_ADDRESS_WIDTH = 56;
const MAX_DETAIL_LINES = 12;
const MARGIN = '    ';

/** In the order in which they are counted. */
const LOOKS = new Map<RowStatus, readonly [symbol: string, Style]>([
  ['clean', ['✓', 'green']],
  ['update', ['~', 'yellow']],
  ['managed', ['=', 'dim']],
  ['written', ['=', 'dim']],
  ['duplicate', ['=', 'dim']],
  ['replace', ['±', 'magenta']],
  ['invalid', ['✗', 'red']],
  ['not-found', ['✗', 'red']],
  ['failed', ['✗', 'red']],
]);

const wordsFor = (status: RowStatus): string =>
  status === 'written' ? 'already written' : STATUS_WORDS[status];

function nameOf({ address, row }: RowResult): string {
  return address ?? row.address ?? (row.name ? `${row.type}.${row.name}` : row.type);
}

function remarkLines({ diagnostics }: RowResult, width: number): Line[] {
  return diagnostics.flatMap((diagnostic) => {
    const { summary, detail, range, path } = diagnostic;
    // A deeper step may be a key of a sensitive map.
    const place = range ? `${range.file}:${range.start.line}` : path?.[0] && String(stepSelector(path[0]));
    const [first = '', ...rest] = wrap(
      `${summary.trim()}${place ? ` (${place})` : ''}`,
      width - MARGIN.length,
    );
    const more = [...rest, ...wrap(detail.trim(), width - MARGIN.length)].filter(Boolean);
    return [
      [MARGIN, isError(diagnostic) ? styled(first, 'red') : styled(`Warning: ${first}`, 'yellow')],
      ...more.slice(0, MAX_DETAIL_LINES).map((line) => [MARGIN, styled(line, 'dim')]),
    ];
  });
}

function countSpans(statuses: readonly RowStatus[]): Span[] {
  return [...LOOKS]
    .map(([status, [, colour]]) => ({
      status,
      colour,
      count: statuses.filter((each) => each === status).length,
    }))
    .filter(({ count }) => count > 0)
    .flatMap(({ status, colour, count }, index) => [
      index > 0 ? ', ' : '',
      styled(`${count} ${wordsFor(status)}`, colour),
    ]);
}

/** One line a row, with its diff and its problems below it. */
export function verdictLines(
  results: readonly RowResult[],
  unread: readonly UnreadRow[],
  width: number,
): Line[] {
  const statuses = [...results.map(({ status }) => status), ...unread.map((): RowStatus => 'invalid')];
  const widest = (texts: readonly string[]): number =>
    texts.reduce((most, { length }) => Math.max(most, length), 0);
  const verdictWidth = widest(statuses.map(wordsFor));
  const nameWidth = Math.min(MAX_ADDRESS_WIDTH, widest(results.map(nameOf)));
  const head = (status: RowStatus, name: string, rest: string): Line => {
    const [symbol, colour] = LOOKS.get(status) ?? ['·', 'dim'];
    return [
      styled(`${symbol} ${wordsFor(status).padEnd(verdictWidth)}  `, colour),
      name.padEnd(nameWidth),
      styled(`  ${rest}`, 'dim'),
    ];
  };
  const read = results.map((result) => {
    const { status, change, row, shownId, existingBlock } = result;
    const remarks = remarkLines(result, width);
    const notes = [
      existingBlock && status !== 'written' && 'existing block',
      row.line !== undefined &&
        (status === 'duplicate' || shownId === MASK || result.diagnostics.some(isError)) &&
        `row ${row.line}`,
    ].filter(Boolean);
    const diff = change && change.action !== 'no-op' ? diffLinesText(diffChange(change), MARGIN, width) : [];
    return {
      line: row.line ?? 0,
      lines: [
        head(status, nameOf(result), notes.length > 0 ? `${shownId}  (${notes.join(', ')})` : shownId),
        ...diff,
        ...remarks,
      ],
    };
  });
  const skipped = unread.map(({ line, problem }) => ({
    line,
    lines: [head('invalid', `row ${line}`, ''), [MARGIN, styled(problem, 'red')]],
  }));
  return spaced([
    [...read, ...skipped].sort((a, b) => a.line - b.line).flatMap(({ lines }) => lines),
    [[styled(`${countOf(statuses.length, 'row')}: `, 'bold'), ...countSpans(statuses), '.']],
  ]);
}

export function fileLines({ files, blocks, secrets }: ImportSummary): Line[] {
  const width = files.reduce((most, { name }) => Math.max(most, name.length), 0);
  return files.map(({ name, kind }) => {
    const what =
      kind === 'secrets'
        ? `${countOf(secrets, 'secret')}, readable only by you`
        : kind === 'gitignore'
          ? 'keeps the secrets out of git'
          : name.endsWith('_override.tf')
            ? 'the sources of new providers'
            : blocks > 0
              ? countOf(blocks, 'resource block')
              : 'import blocks';
    return ['  ', name.padEnd(width), styled(`  ${what}`, 'dim')];
  });
}
