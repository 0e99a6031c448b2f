import fs from 'node:fs';
import path from 'node:path';
import type { ImportRow } from '../../electron/common/imports/row.ts';
import type { ImportOptions } from '../../electron/workbench/import/types.ts';
import { fixtureProject } from '../engine/engine.testing.ts';

export const row = (id: string, more: Partial<ImportRow> = {}): ImportRow => ({
  type: 'fixture_thing',
  object: { kind: 'id', id },
  ...more,
});

/** A fixture workspace whose remote holds these objects, each named as its id unless it says otherwise. */
export function importProject(configuration: string, objects: Record<string, Record<string, unknown>>) {
  const opened = fixtureProject(configuration);
  for (const [id, attributes] of Object.entries(objects))
    opened.remote.change(id, { name: id, size: 1, ...attributes });
  const read = (name: string) => fs.readFileSync(path.join(opened.folder, name), 'utf8');
  const start = (rows: readonly ImportRow[], options?: ImportOptions) => {
    const session = opened.project.importing(options);
    const keys = session.add(rows);
    const verdicts = () => session.rows().map(({ status, address }) => [status, address].join(' ').trim());
    const problem = (index: number) =>
      session
        .row(keys[index]!)!
        .diagnostics.map(({ summary, detail }) => `${summary}: ${detail}`)
        .join('\n');
    return { session, keys, verdicts, problem };
  };
  return { ...opened, read, start, files: () => fs.readdirSync(opened.folder).sort() };
}
