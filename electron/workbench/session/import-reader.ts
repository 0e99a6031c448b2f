import path from 'node:path';
import { statOf } from '../../catalog/files.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { RowsRead } from '../../common/imports/row.ts';
import { DiagnosticError, diagnosticsOf, fail } from '../../common/values/diagnostics.ts';
import { startWorker, type WorkerThread } from '../../workspace/worker.ts';
import type { RowReaderCalls } from './import-rows.worker.ts';

const ONLY_ROWS = /\.(csv|tsv)$/i;
/** Spreadsheets' own files are taken in order to say how to save them. */
const PERHAPS_ROWS = /\.(json|jsonl|ndjson|txt|tab|xlsx?|ods)$/i;

/** Where rows are expected, it takes every file that may hold some, and leaves only programs and other known kinds. */
export async function isImportFile({ path: file, isExpected }: Request<'isImportFile'>): Promise<boolean> {
  const stats = await statOf(file);
  if (!stats?.isFile()) return false;
  if (ONLY_ROWS.test(file)) return true;
  const isPlain = path.extname(file) === '' && (stats.mode & 0o111) === 0;
  return isExpected && (isPlain || PERHAPS_ROWS.test(file));
}

/** Reads rows in a thread of its own. */
export class RowReader {
  #thread: WorkerThread<RowReaderCalls> | undefined;

  text(text: string): Promise<RowsRead> {
    return this.#started().call('text', text);
  }

  async file(file: string): Promise<RowsRead> {
    try {
      const read = await this.#started().call('file', path.resolve(file));
      if (read.rows.length + read.unread.length === 0)
        fail('The file names no object', 'Each row needs a type and an id.');
      return read;
    } catch (error) {
      const address = path.basename(file);
      throw new DiagnosticError(diagnosticsOf(error).map((diagnostic) => ({ ...diagnostic, address })));
    }
  }

  async close(): Promise<void> {
    await this.#thread?.close();
  }

  #started(): WorkerThread<RowReaderCalls> {
    if (!this.#thread?.alive) this.#thread = startWorker(import.meta.url, './import-rows.worker.ts');
    return this.#thread;
  }
}
