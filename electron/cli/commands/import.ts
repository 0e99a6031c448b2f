import fs from 'node:fs';
import { countOf } from '../../common/changes/describe.ts';
import type { RowsRead } from '../../common/imports/row.ts';
import { MAX_ROWS_MEGABYTES, readRows } from '../../common/imports/rows/read.ts';
import { staysOut } from '../../common/imports/status.ts';
import { printJson } from '../../common/json/json.ts';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import type { ImportSession, ImportSummary, RowResult } from '../../workbench/import/types.ts';
import type { ImportOptions } from '../definitions/imports.ts';
import { importJson } from '../import-json.ts';
import { fileLines, verdictLines } from '../import-text.ts';
import { readLine } from '../read-line.ts';
import { type Line, styled } from '../styled.ts';
import type { Channel, Terminal } from '../terminal.ts';
import { inWorkspace, type Workspace } from '../workspace.ts';

const FRAME_MILLISECONDS = 100;
const REMINDER_MILLISECONDS = 10_000;
const MAX_RUNNING_SHOWN = 5;
const AT_RISK = 'What is not in state yet has an import block, so the next apply finishes the import.';

async function readInput(from: string): Promise<RowsRead> {
  const name = from === '-' ? 'standard input' : from;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (from === '-'
      ? process.stdin
      : fs.createReadStream(from)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      // Reading it says that it is too large.
      if (size > MAX_ROWS_MEGABYTES * 2 ** 20) break;
    }
  } catch (error) {
    fail(`Cannot read ${name}`, messageOf(error));
  }
  const read = readRows(Buffer.concat(chunks));
  if (read.rows.length + read.unread.length === 0)
    fail(
      'There is nothing to import',
      `No rows were found in ${name}. Each needs a type and an id, as in: aws_vpc,main,vpc-0abc`,
    );
  return read;
}

/** Ids are not shown, since one may yet turn out to be a secret. */
function progressLines(results: readonly RowResult[]): Line[] {
  const running = results.filter(({ status }) => status === 'running');
  const done = results.length - running.length - results.filter(({ status }) => status === 'queued').length;
  return [
    [styled('· ', 'cyan'), `Checked ${done} of ${countOf(results.length, 'row')}`],
    ...running
      .slice(0, MAX_RUNNING_SHOWN)
      .map(({ row }) => [styled(`  row ${row.line ?? '?'}  ${row.type}`, 'dim')]),
  ];
}

async function checkShowingProgress(
  session: ImportSession,
  channel: Channel,
  signal: AbortSignal,
): Promise<void> {
  const timer = channel.live
    ? setInterval(() => channel.print([], progressLines(session.rows())), FRAME_MILLISECONDS)
    : setInterval(() => channel.print(progressLines(session.rows())), REMINDER_MILLISECONDS);
  try {
    await session.check({ signal });
  } finally {
    clearInterval(timer);
    channel.print([]);
  }
}

async function approved(
  { terminal, interrupts }: Workspace,
  summary: ImportSummary,
  configOnly: boolean,
): Promise<boolean> {
  const objects = countOf(summary.keys.length, 'object');
  await terminal.out.flush();
  terminal.err.print([[], ...(summary.files.length > 0 ? [['This writes:'], ...fileLines(summary)] : [])]);
  terminal.err.prompt([
    styled(configOnly ? `Write the configuration of ${objects}? ` : `Import ${objects}? `, 'bold'),
    'Nothing remote is changed. Type "yes" to go ahead:',
  ]);
  const answer = await readLine(interrupts.signal);
  if (answer === undefined) terminal.err.print([[]]);
  return answer?.trim() === 'yes';
}

function closingLines(summary: ImportSummary, out: number, { dryRun, configOnly }: ImportOptions): Line[] {
  const objects = countOf(summary.keys.length, 'object');
  const rest =
    out > 0 ? styled(` ${countOf(out, 'row')} ${dryRun ? 'would stay' : 'stayed'} out.`, 'red') : '';
  if (summary.keys.length === 0) return [[styled('Nothing to import.', 'bold'), rest]];
  if (dryRun)
    return [[styled('Dry run: ', 'bold'), `${objects} would be imported. Nothing was written.`, rest]];
  const done = configOnly
    ? [styled('Configuration written: ', 'green', 'bold'), `the next apply imports ${objects}.`]
    : [styled('Import complete: ', 'green', 'bold'), `${objects} imported.`];
  return [[...done, rest], ...fileLines(summary)];
}

async function run(
  workspace: Workspace,
  { rows, unread }: RowsRead,
  options: ImportOptions,
): Promise<number> {
  const { terminal, project, interrupts } = workspace;
  const { parallelism, timeout, configOnly = false, dryRun, json } = options;
  const cancelled = (): number => {
    terminal.err.print([[styled('Import cancelled. ', 'yellow', 'bold'), 'Nothing was changed.']]);
    return 1;
  };
  const session = project.importing({
    parallelism,
    mode: configOnly ? 'config-only' : 'state',
    timeout: timeout && timeout * 1000,
  });
  session.add(rows);
  await checkShowingProgress(session, terminal.err, interrupts.signal);
  if (interrupts.signal.aborted) return cancelled();
  const results = session.rows();
  if (!json) terminal.out.print(verdictLines(results, unread, terminal.out.width));

  let summary = await session.preview();
  if (!dryRun && summary.keys.length > 0) {
    const agreed = options.autoApprove || (await approved(workspace, summary, configOnly));
    if (!agreed || interrupts.signal.aborted) return cancelled();
    interrupts.atRisk = AT_RISK;
    summary = await session.commit();
  }
  const out = unread.length + results.filter(({ status }) => staysOut(status)).length;
  if (json) terminal.out.printJson(printJson(importJson(results, unread, summary)));
  else terminal.out.print([[], ...closingLines(summary, out, options)]);
  return out > 0 ? 1 : 0;
}

export async function importRows(
  terminal: Terminal,
  folder: string,
  options: ImportOptions,
): Promise<number> {
  if (
    !options.autoApprove &&
    !options.dryRun &&
    (!process.stdin.isTTY || options.from === '-' || options.json)
  ) {
    const why = options.json ? 'With --json, nothing is asked.' : 'There is no terminal to ask on.';
    fail(
      'Import needs approval',
      `${why} Add --auto-approve to import without being asked, or --dry-run to see the verdicts only.`,
    );
  }
  const read = await readInput(options.from);
  return inWorkspace(terminal, folder, options, (workspace) => run(workspace, read, options));
}
