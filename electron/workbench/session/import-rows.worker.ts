// Reads rows to import, which for a large file takes too long for the main process.
import fs from 'node:fs/promises';
import type { RowsRead } from '../../common/imports/row.ts';
import { MAX_ROWS_MEGABYTES, readRows, readRowsText } from '../../common/imports/rows/read.ts';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { serveCalls } from '../../workspace/worker.ts';

/** Of a file that is too large, only enough to tell so. */
async function startOf(file: string): Promise<Uint8Array> {
  const handle = await fs.open(file);
  return Buffer.concat(await handle.createReadStream({ end: MAX_ROWS_MEGABYTES * 2 ** 20 }).toArray());
}

const calls = serveCalls({
  text: readRowsText,
  file: async (file: string): Promise<RowsRead> =>
    readRows(
      await startOf(file).catch((error: unknown) => fail('The file cannot be read', messageOf(error))),
    ),
});

export type RowReaderCalls = typeof calls;
