import { type Diagnostic, diagnosticsOf, isError, type SourceRange } from '../common/values/diagnostics.ts';
import { quoteRange, type SourceReader } from './source-quote.ts';
import { type Line, printable, spaced, type Style, styled, wrap } from './styled.ts';
import type { Terminal } from './terminal.ts';

const MAX_CONTEXT_LENGTH = 100;

/** Terminals give East Asian characters and emoji two cells, and combining marks none. */
function cellsOf(text: string): number {
  const wide = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}]/gu;
  return Array.from(printable(text).replace(/\p{M}/gu, '').replace(wide, '  ')).length;
}

const clipEnd = (text: string): string =>
  text.length > MAX_CONTEXT_LENGTH ? `${text.slice(0, MAX_CONTEXT_LENGTH)}…` : text;
const clipStart = (text: string): string =>
  text.length > MAX_CONTEXT_LENGTH ? `…${text.slice(-MAX_CONTEXT_LENGTH)}` : text;

/** The first line of the range, with the range underlined. */
function quoteLines(text: string, range: SourceRange, colour: Style): Line[] {
  const quote = quoteRange(text, range);
  const [firstLine = '', ...laterLines] = quote.marked.split(/\r?\n/, 2);
  const [lead, marked] = [clipStart(quote.lead), clipEnd(firstLine)];
  const number = String(range.start.line);
  const underline = styled('^'.repeat(Math.max(1, cellsOf(marked))), colour, 'bold');
  return [
    [
      styled(`  ${number} │ `, 'dim'),
      lead,
      styled(marked, 'bold'),
      laterLines.length > 0 ? '' : clipEnd(quote.trail),
    ],
    [styled(`  ${' '.repeat(number.length)} │ `, 'dim'), ' '.repeat(cellsOf(lead)), underline],
  ];
}

function linesOf(diagnostic: Diagnostic, repeats: number, read: SourceReader, width: number): Line[] {
  const { summary, detail, range, address } = diagnostic;
  const [title, colour] = isError(diagnostic)
    ? (['Error: ', 'red'] as const)
    : (['Warning: ', 'yellow'] as const);
  const [headline = '', ...summaryRest] = summary.trim().split(/\r?\n/);
  const text = range && read(range.file);
  const where = [
    range ? styled(`${range.file}:${range.start.line}:${range.start.column}`, 'cyan') : '',
    address ? styled(`${range ? ', ' : ''}in ${address}${repeats ? ` and ${repeats} more` : ''}`, 'dim') : '',
  ];
  const body = [...summaryRest, detail].join('\n').trim();
  return [
    [styled(title, colour, 'bold'), styled(headline, 'bold')],
    ...(range || address ? [['  ', ...where]] : []),
    ...(range && text !== undefined ? quoteLines(text, range, colour) : []),
    ...(body ? wrap(body, width - 2).map((line) => ['  ', line]) : []),
  ];
}

/** Warnings come first, so that errors stay in sight. One that many instances share is shown once. */
export function diagnosticLines(
  diagnostics: readonly Diagnostic[],
  read: SourceReader,
  width: number,
): Line[] {
  const groups = new Map<string, { first: Diagnostic; addresses: Set<string | undefined> }>();
  for (const diagnostic of diagnostics.toSorted((a, b) => Number(isError(a)) - Number(isError(b)))) {
    const { severity, summary, detail, range, address } = diagnostic;
    const key = JSON.stringify([
      severity,
      summary,
      detail,
      range,
      (isError(diagnostic) || !range) && address,
    ]);
    const group = groups.get(key) ?? { first: diagnostic, addresses: new Set() };
    groups.set(key, group);
    group.addresses.add(address);
  }
  return spaced(
    [...groups.values()].map(({ first, addresses }) => linesOf(first, addresses.size - 1, read, width)),
  );
}

export function reportDiagnostics(
  { err }: Terminal,
  diagnostics: readonly Diagnostic[],
  read: SourceReader,
): void {
  if (diagnostics.length > 0) err.print([...diagnosticLines(diagnostics, read, err.width), []]);
}

/** With `PWB_DEBUG` set, it also shows where in our code the failure arose. */
export function reportFailure(
  terminal: Terminal,
  error: unknown,
  read: SourceReader = () => undefined,
): void {
  terminal.err.print(diagnosticLines(diagnosticsOf(error), read, terminal.err.width));
  const stack = process.env.PWB_DEBUG && error instanceof Error ? error.stack : undefined;
  if (stack) terminal.err.print(stack.split('\n').map((line) => [styled(line, 'dim')]));
}
