import fs from 'node:fs/promises';
import path from 'node:path';
import { isFolder } from '../catalog/files.ts';
import { countOf } from '../common/changes/describe.ts';
import { fail } from '../common/values/diagnostics.ts';
import { CallLog } from '../workbench/calls/call-log.ts';
import { isRecordingFile } from '../workbench/recordings/open.ts';
import { saveRecording } from '../workbench/recordings/save.ts';
import type { Terminal } from './terminal.ts';

/** What still fits a file once it is in base64. */
const LIMITS = { calls: 300_000, bytes: 150 * 2 ** 20, entries: 100_000, characters: 30_000_000 };

/** Saves the calls of the work however it ends. A file that is no recording is never overwritten. */
export async function recordedInto(
  terminal: Terminal,
  file: string,
  withSecrets: boolean,
  work: (calls: CallLog) => Promise<number>,
): Promise<number> {
  if (!(await isFolder(path.dirname(file))))
    fail(`Cannot write ${file}`, `There is no folder ${path.dirname(file)}.`);
  const existing = await fs.stat(file).catch(() => undefined);
  if (existing && !(existing.isFile() && existing.size === 0) && !(await isRecordingFile(file)))
    fail(`${file} exists, and is not a recording`, 'Name another file.');
  const log = new CallLog(LIMITS);
  try {
    return await work(log);
  } finally {
    const count = await saveRecording({ log }, file, withSecrets);
    const dropped = log.dropped > 0 ? ` The first ${log.dropped} did not fit.` : '';
    const secrets = withSecrets ? 'with their secrets' : 'with secrets masked';
    terminal.err.print([[`Recorded ${countOf(count, 'call')} in ${file}, ${secrets}.${dropped}`]]);
  }
}
