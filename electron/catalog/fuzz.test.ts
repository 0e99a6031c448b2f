import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sampleBytes } from '../../e2e/formats/samples.ts';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { fuzz, mutatedBytes } from '../../e2e/support/fuzz.ts';
import { DamagedEntryError, SchemaFile } from './schema-file.ts';

test('a damaged entry of the schema cache gives what was stored, or nothing', async () => {
  const file = path.join(temporaryFolder(), 'entry.schema');
  const read = async (bytes) => {
    fs.writeFileSync(file, bytes);
    const entry = await SchemaFile.open(file);
    if (!entry) throw new DamagedEntryError();
    try {
      const parts = Object.values(entry.header.layout).flat();
      return [entry.header, parts.map((part) => entry.readPart(part)), await entry.readAll()];
    } finally {
      await entry.close();
    }
  };
  const whole = sampleBytes('null.schema');
  const stored = await read(whole);
  await fuzz(
    mutatedBytes(whole),
    async (bytes) => expect(await read(bytes)).toEqual(stored),
    DamagedEntryError,
  );
});
