import fs from 'node:fs';
import path from 'node:path';
import { isFolder } from '../catalog/files.ts';
import { LaunchProfiles } from '../catalog/launch-profiles.ts';
import { namedPlaces } from '../catalog/places.ts';
import { fail } from '../common/values/diagnostics.ts';
import type { CallLog } from '../workbench/calls/call-log.ts';
import { Project, type ProjectOptions } from '../workbench/project.ts';
import { reportFailure } from './diagnostic-text.ts';
import { type Interrupts, watchInterrupts } from './interrupts.ts';
import type { VariableArgument, WorkspaceOptions } from './options.ts';
import { sourceReader, type SourceReader } from './source-quote.ts';
import type { Terminal } from './terminal.ts';

/** What a command needs to work on a folder. */
export interface Workspace {
  readonly terminal: Terminal;
  readonly project: Project;
  readonly interrupts: Interrupts;
  readonly read: SourceReader;
}

/** A variable file is looked for where the command was typed, then in the workspace. */
function located(variable: VariableArgument, folder: string): VariableArgument {
  if (!('file' in variable)) return variable;
  return {
    file: fs.existsSync(variable.file) ? path.resolve(variable.file) : path.resolve(folder, variable.file),
  };
}

export async function projectOptions(given: string, options: WorkspaceOptions): Promise<ProjectOptions> {
  const folder = path.resolve(given);
  if (!(await isFolder(folder))) {
    fail(
      'Workspace folder not found',
      fs.existsSync(folder) ? `${folder} is not a folder.` : `There is no folder ${folder}.`,
    );
  }
  const pluginDirs = options.pluginDir && (await namedPlaces(options.pluginDir)).map((place) => place.folder);
  return {
    cache: options.cache,
    folder,
    pluginDirs,
    profiles: new LaunchProfiles(process.env),
    variables: options.variables?.map((each) => located(each, folder)),
  };
}

export async function openProject(
  given: string,
  options: WorkspaceOptions,
  calls?: CallLog,
): Promise<Project> {
  return new Project({ ...(await projectOptions(given, options)), calls });
}

/** Runs a command on a folder, reports its failure with source quotes, and ends the providers. */
export async function inWorkspace(
  terminal: Terminal,
  folder: string,
  options: WorkspaceOptions,
  run: (workspace: Workspace) => Promise<number>,
): Promise<number> {
  const { record, withSecrets = false } = options;
  if (record === undefined && withSecrets) fail('--with-secrets needs --record');
  const work = async (calls?: CallLog): Promise<number> =>
    runOn(await openProject(folder, options, calls), terminal, run);
  return record === undefined
    ? work()
    : (await import('./recording.ts')).recordedInto(terminal, record, withSecrets, work);
}

async function runOn(
  project: Project,
  terminal: Terminal,
  run: (workspace: Workspace) => Promise<number>,
): Promise<number> {
  const read = sourceReader(project.folder);
  try {
    return await run({ terminal, project, interrupts: watchInterrupts(terminal), read });
  } catch (error) {
    reportFailure(terminal, error, read);
    return 1;
  } finally {
    await project.close();
  }
}
