import fs from 'node:fs/promises';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import type { Block } from '../../common/syntax/ast.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { journalPath, lockInfoPath, noticesPath } from '../../state/paths.ts';
import { linkTarget } from '../../workspace/links.ts';
import { type Base, checkReach, type Reach, type Visit } from '../../workspace/reach.ts';
import type { Scope } from '../expressions/scope.ts';
import { Content } from './content.ts';
import { checkDataFolder, readJsonRecord, readRecord } from './data-folder.ts';
import type { Report } from './report.ts';
import type { Settings } from './settings.ts';
import { staticString } from './static-scope.ts';
import { refuse } from './unsupported.ts';

export const DEFAULT_WORKSPACE = 'default';
export const STATE_FILE = 'terraform.tfstate';

const LOCAL_SETTINGS = z.object({ path: z.string().nullish(), workspace_dir: z.string().nullish() });
const INIT_RECORD = z.object({
  backend: z
    .object({ type: z.string(), config: z.unknown().optional(), hash: z.number().optional() })
    .nullish(),
  state_store: z.object({ type: z.string() }).nullish(),
});

type LocalSettings = z.infer<typeof LOCAL_SETTINGS>;

export interface StatePlace extends Base {
  readonly dataFolder: string;
  readonly workspace: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Throws `DiagnosticError`. */
export async function selectedWorkspace({
  dataFolder,
  env,
  reach,
}: Omit<StatePlace, 'workspace'>): Promise<string> {
  checkDataFolder(dataFolder, reach);
  const file = path.join(dataFolder, 'environment');
  const name = env.TF_WORKSPACE || (await readRecord(file, reach)).trim() || DEFAULT_WORKSPACE;
  if (/^[\w.~$&+=:@-]+$/.test(name) && name !== '.' && name !== '..') return name;
  const origin = env.TF_WORKSPACE ? 'TF_WORKSPACE' : file;
  return fail(
    'Invalid workspace name',
    `${JSON.stringify(name)}, from ${origin}, must be a name that is safe in a URL.`,
  );
}

function readLocalBackend(block: Block | undefined, scope: Scope, report: Report): LocalSettings {
  if (!block) return {};
  const content = new Content(block.body, { attributes: Object.keys(LOCAL_SETTINGS.shape) }, report);
  const read = (name: string): string | undefined => {
    const text = staticString(content.expression(name), name, scope);
    return text === ''
      ? fail('Invalid local backend', `"${name}" cannot be empty.`, { range: block.headerRange })
      : text;
  };
  return { path: read('path'), workspace_dir: read('workspace_dir') };
}

/** How the CLIs tell that the block is as it was at init, when `-backend-config` may have added to it. */
function hashOf({ path: file, workspace_dir: folder }: LocalSettings): number {
  const fields = [file, folder].map((text) => `${text ? JSON.stringify(text) : '~'};`);
  return crc32(`<"local";<${fields.join('')}>;>`);
}

export function statePathOf(
  settings: LocalSettings,
  { folder, workspace }: Pick<StatePlace, 'folder' | 'workspace'>,
): string {
  if (workspace === DEFAULT_WORKSPACE) return path.resolve(folder, settings.path || STATE_FILE);
  return path.resolve(folder, settings.workspace_dir || `${STATE_FILE}.d`, workspace, STATE_FILE);
}

/** The files beside a state go with it, unless they are links. Throws `DiagnosticError`. */
export function checkStateReach(reach: Reach | undefined, state: string, visit: Visit): void {
  if (!reach) return;
  checkReach(reach, state, visit);
  for (const file of [journalPath, noticesPath, lockInfoPath].map((pathOf) => pathOf(state))) {
    if (linkTarget(file) !== undefined)
      checkReach(reach, file, { ...visit, what: `The target of ${path.basename(file)}` });
  }
}

const hasContent = (file: string): Promise<boolean> =>
  fs.stat(file).then(
    ({ size }) => size > 0,
    () => false,
  );

const visitOf = (file: string, { storage: [block] }: Settings): Visit => ({
  what: `The state at ${file}`,
  access: 'write',
  range: block?.headerRange,
});

async function chooseState(
  settings: Settings,
  scope: Scope,
  place: StatePlace,
  report: Report,
): Promise<string> {
  for (const { headerRange } of settings.encryption) refuse(report, 'encryption', headerRange);
  if (place.env.TF_ENCRYPTION?.trim()) refuse(report, 'encryption', undefined, 'TF_ENCRYPTION is set.');
  const [block, second] = settings.storage;
  if (second) report.error('Duplicate backend configuration', 'A module has only one.', second.headerRange);
  if (block && (block.type !== 'backend' || block.labels[0]?.value !== 'local')) {
    refuse(
      report,
      block.type === 'cloud' || block.type === 'state_store' ? block.type : 'backend',
      block.headerRange,
    );
    return statePathOf({}, place);
  }
  const written = readLocalBackend(block, scope, report);
  const wanted = statePathOf(written, place);
  const recordFile = path.join(place.dataFolder, STATE_FILE);
  const record = await readJsonRecord(recordFile, INIT_RECORD, place.reach);
  const recordedType = record?.state_store?.type ?? record?.backend?.type;
  if (recordedType && recordedType !== 'local') {
    const context = `The last init chose the "${recordedType}" backend, as ${recordFile} records, so the state is still there.`;
    refuse(report, 'backend', block?.headerRange, context);
    return wanted;
  }
  const recorded = statePathOf(LOCAL_SETTINGS.safeParse(record?.backend?.config).data ?? {}, place);
  if (block && record?.backend?.hash === hashOf(written)) return recorded;
  if (recorded === wanted) return wanted;
  for (const file of [wanted, recorded]) checkReach(place.reach, file, visitOf(file, settings));
  // Without a record, the state at the new place is as likely to be the right one, if there is any.
  const settled = !recordedType && (await hasContent(wanted));
  if (!settled && (await hasContent(recorded))) {
    const detail = `The state is in ${recorded}, but the configuration now says ${wanted}. Run "tofu init -migrate-state" to move it.`;
    report.error('Backend configuration changed', detail, block?.headerRange);
  }
  return wanted;
}

/** Where the state file is. Any error in the report means that the answer must not be used. */
export async function locateState(
  settings: Settings,
  scope: Scope,
  place: StatePlace,
  report: Report,
): Promise<string> {
  const file = await chooseState(settings, scope, place, report);
  checkStateReach(place.reach, file, visitOf(file, settings));
  return file;
}
