import path from 'node:path';
import { isFolder } from '../../catalog/files.ts';
import { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import { printJson } from '../../common/json/json.ts';
import { compareSchemas } from '../../common/upgrades/compare-schemas.ts';
import { limitToEntries } from '../../common/upgrades/schema-diff.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { loadBoth } from '../../workbench/upgrades/compare-binaries.ts';
import { schemaDiffJson } from '../../workbench/upgrades/upgrade-json.ts';
import { entriesUsedIn } from '../../workbench/upgrades/upgraded-provider.ts';
import { binaryArgument } from '../binary-argument.ts';
import type { SchemaDiffOptions } from '../definitions/upgrades.ts';
import { schemaDiffLines } from '../schema-diff-text.ts';
import type { Terminal } from '../terminal.ts';

export async function schemaDiff(
  { out }: Terminal,
  oldGiven: string,
  newGiven: string,
  { pluginDir, cache, dir, provider, all = false, json }: SchemaDiffOptions,
): Promise<number> {
  const [old, current] = [
    await binaryArgument(oldGiven, pluginDir),
    await binaryArgument(newGiven, pluginDir),
  ];
  const folder = dir === undefined ? undefined : path.resolve(dir);
  if (folder !== undefined && !(await isFolder(folder)))
    fail('Workspace folder not found', `There is no folder ${folder}.`);
  if (folder === undefined && provider !== undefined) fail('--provider needs --dir');
  const used = folder === undefined ? undefined : await entriesUsedIn({ folder }, old, provider);

  const profiles = new LaunchProfiles(process.env);
  const found = compareSchemas(...(await loadBoth(old, current, { cwd: process.cwd(), cache, profiles })));
  const changes = used ? limitToEntries(found, used) : found;
  if (json) out.printJson(printJson(schemaDiffJson(old, current, changes)));
  else out.print(schemaDiffLines(old, current, changes, { all, limited: used !== undefined }));
  return 0;
}
