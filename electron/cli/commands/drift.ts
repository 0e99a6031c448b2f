import fs from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { statOf } from '../../catalog/files.ts';
import { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import { objectId } from '../../common/addresses/resource.ts';
import { countOf } from '../../common/changes/describe.ts';
import { diffChange } from '../../common/changes/diff.ts';
import type { DriftCounts } from '../../common/contract/drift.ts';
import { describeCounts, driftTitle, FINDINGS } from '../../common/drift-words.ts';
import { type Json, jsonObject, printJson } from '../../common/json/json.ts';
import { type Diagnostic, fail, isError } from '../../common/values/diagnostics.ts';
import { configurationsOf } from '../../workbench/drift/configurations.ts';
import { readStateFile, stateFromBytes } from '../../workbench/drift/read-file.ts';
import type { Reading } from '../../workbench/drift/read-object.ts';
import { readSettings } from '../../workbench/drift/settings-file.ts';
import { StateProviders } from '../../workbench/drift/state-providers.ts';
import { resourceChangeJson } from '../../workbench/plan-json.ts';
import { SettingsFile } from '../../workbench/session/settings.ts';
import type { DriftOptions } from '../definitions/drift.ts';
import { reportDiagnostics } from '../diagnostic-text.ts';
import { diffLinesText } from '../diff-text.ts';
import { watchInterrupts } from '../interrupts.ts';
import { type Line, spaced, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';

const FRAME_MILLISECONDS = 100;

type Drifted = Extract<Reading, { change: unknown }>;

function driftedLines({ outcome, shown }: Drifted, width: number): Line[] {
  const { symbol, explanation } = FINDINGS[outcome];
  return [
    [
      styled(`${symbol} `, outcome === 'changed' ? 'yellow' : 'red', 'bold'),
      styled(objectId(shown.address, shown.deposed), 'bold'),
      styled(`  ${explanation}`, 'dim'),
    ],
    ...(outcome === 'changed' ? diffLinesText(diffChange(shown), '  ', width) : []),
  ];
}

function driftJson(
  counts: DriftCounts,
  drifted: readonly Drifted[],
  diagnostics: readonly Diagnostic[],
): Json {
  return jsonObject({
    format_version: '1.0',
    counts: jsonObject(counts),
    resource_drift: drifted.map(({ change }) => resourceChangeJson(change)),
    diagnostics: diagnostics.map(({ severity, summary, detail, address }) =>
      jsonObject({ severity, summary, detail, address }),
    ),
  });
}

/** Where the providers run. A pipe is in no folder. */
async function folderFor(file: string, dir: string | undefined): Promise<string> {
  const isInFolder = file !== '-' && (await statOf(file))?.isFile() === true;
  const folder = dir ?? (isInFolder ? path.dirname(file) : '.');
  return (await statOf(folder))?.isDirectory() ? fs.realpath(folder) : fail(`${folder} is not a folder`);
}

export async function drift(terminal: Terminal, file: string, options: DriftOptions): Promise<number> {
  const { env } = process;
  const { objects, leftOut, notices } =
    file === '-' ? stateFromBytes(await buffer(process.stdin)) : await readStateFile(file);
  const configurations = configurationsOf(objects);
  const { settingsOf, warnings } = await readSettings(options.settings, configurations);
  const folder = await folderFor(file, options.dir);
  const saved = await new SettingsFile(env).load();
  // To name a folder is to let its providers run, as with the other commands.
  const settings = options.dir === undefined ? saved : { ...saved, trustedFolders: [folder] };
  const { pluginDir: pluginDirs, cache } = options;
  const providers = new StateProviders(
    configurations.filter((configuration) => configuration.objects.length > 0),
    () => ({ folder, env, pluginDirs, cache, settings, profiles: new LaunchProfiles(env) }),
  );
  const { signal } = watchInterrupts(terminal);
  let progress = 'Starting the providers';
  const draw = (): void => terminal.err.print([], [[styled(progress, 'dim')]]);
  const timer = terminal.err.live ? setInterval(draw, FRAME_MILLISECONDS) : undefined;
  const onProgress = (counts: DriftCounts): void => void (progress = `Refreshing: ${describeCounts(counts)}`);
  const report = await providers
    .find()
    .then(() => providers.refresh(folder, { settingsOf, leftOut, signal, onProgress }))
    .finally(() => {
      clearInterval(timer);
      terminal.err.print([]);
    });

  const { counts } = report;
  const readings = objects.flatMap((object) => report.readings.get(object) ?? []);
  const drifted = readings.filter((reading) => 'change' in reading);
  const diagnostics = [
    ...notices,
    ...warnings,
    ...(providers.all ?? []).flatMap(({ address, problems }) =>
      problems.filter((each) => !isError(each)).map((each) => ({ ...each, address: address.type })),
    ),
    ...report.warnings,
    ...report.failures.flatMap(({ name, diagnostics: found }) =>
      found.map((each) => ({ ...each, address: name })),
    ),
    ...readings.flatMap((reading) => reading.diagnostics),
  ];
  // A settings file holds secrets, so it is not quoted.
  reportDiagnostics(terminal, diagnostics, () => undefined);
  if (options.json) terminal.out.printJson(printJson(driftJson(counts, drifted, diagnostics)));
  else {
    terminal.out.print(
      spaced([
        ...drifted.map((reading) => driftedLines(reading, terminal.out.width)),
        report.failures.map(({ name, count }) => [
          styled('! ', 'red', 'bold'),
          `${countOf(count, 'object')} of ${name} ${FINDINGS.failed.explanation}`,
        ]),
        [[styled(`${driftTitle(counts)}: `, 'bold'), `${describeCounts(counts)}.`]],
      ]),
    );
  }
  if (counts.failed + counts.unread > 0) return 1;
  return options.detailedExitcode && drifted.length > 0 ? 2 : 0;
}
