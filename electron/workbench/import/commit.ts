import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import {
  DiagnosticError,
  errorDiagnostic,
  diagnosticsOf,
  fail,
  messageOf,
} from '../../common/values/diagnostics.ts';
import type { StateEdit } from '../../state/model.ts';
import { attempt } from '../../state/private-files.ts';
import { openState, peekState, type StateStore } from '../../state/store.ts';
import { writeAtomically } from '../../workspace/files.ts';
import { ignoreInGit } from '../../workspace/folders.ts';
import type { Base } from '../../workspace/reach.ts';
import type { WorkspaceAccess } from '../workspace-access.ts';
import { whatChanged, type WorkspaceFiles } from '../workspace-files.ts';
import { createFile, type FileNames, freeFileNames, type ImportTexts, importTexts } from './files.ts';
import type { Piece } from './pieces.ts';
import type { ImportSummary, WrittenFile } from './types.ts';

/** What an import needs of its project. */
export interface ImportHost {
  readonly folder: string;
  access(): Promise<WorkspaceAccess>;
  read(): Promise<WorkspaceFiles>;
  /** For work that the project must not be closed under. */
  track<Result>(work: () => Promise<Result>): Promise<Result>;
  /** The work closes the store. */
  writing(files: WorkspaceFiles, store: StateStore, work: () => Promise<void>): Promise<void>;
  onClosed(): void;
}

/** All that one commit writes. */
export interface Writing {
  readonly names: FileNames;
  /** Lines for `.gitignore`. */
  readonly ignored: readonly string[];
  /** While the objects are not in state, `import` blocks stand for them. */
  readonly first: ImportTexts;
  readonly last: ImportTexts;
  readonly summary: ImportSummary;
}

const ORDER = ['secrets', 'providers', 'blocks'] as const;
const STATE_FILES = ['terraform.tfstate*', '.terraform.tfstate*'];
const NOTHING: ImportTexts = { blocks: '', providers: '', secrets: '', secretCount: 0 };

/** What differs from when the access was opened, in words. */
export async function changeSince(
  host: ImportHost,
  { files, stored }: WorkspaceAccess,
): Promise<string | undefined> {
  const changed = whatChanged(files, await host.read());
  if (changed !== undefined) return changed;
  return (await peekState(files.configuration.statePath)).fingerprint === stored.fingerprint
    ? undefined
    : 'The state';
}

export async function planWriting(
  host: ImportHost,
  access: WorkspaceAccess,
  pieces: readonly Piece[],
  intoState: boolean,
): Promise<Writing> {
  const { configuration } = access.files;
  const names = await freeFileNames(host.folder);
  const blocks = pieces.filter(({ block }) => block !== undefined).length;
  const first = intoState && blocks === 0 ? NOTHING : importTexts(configuration, pieces, true);
  const last = intoState ? importTexts(configuration, pieces, false) : first;
  const files: WrittenFile[] = [];
  for (const part of ['blocks', 'providers'] as const)
    if (last[part]) files.push({ name: names[part], kind: 'configuration', text: last[part] });
  if (last.secrets) files.push({ name: names.secrets, kind: 'secrets' });
  // The state holds the same secrets. Whoever has a .gitignore has decided about that.
  const isNew = first.secrets !== '' && !existsSync(path.join(host.folder, '.gitignore'));
  const ignored = first.secrets ? [`${names.secrets}*`, ...(isNew ? STATE_FILES : [])] : [];
  if (first.secrets) files.push({ name: '.gitignore', kind: 'gitignore', text: `${ignored.join('\n')}\n` });
  return {
    names,
    ignored,
    first,
    last,
    summary: { files, keys: pieces.map(({ member }) => member.key), blocks, secrets: last.secretCount },
  };
}

/** The blocks come last, and in one step, so the folder is a valid workspace throughout. */
async function createFiles({ folder, reach }: Base, { names, ignored, first }: Writing): Promise<void> {
  const created: string[] = [];
  try {
    for (const line of ignored) await ignoreInGit({ folder, reach }, line);
    for (const part of ORDER.filter((each) => first[each] !== '')) {
      const file = path.join(folder, names[part]);
      await createFile(file, first[part], part === 'secrets');
      created.push(file);
    }
  } catch (error) {
    for (const file of created) await attempt(fs.rm(file));
    fail('The configuration cannot be written', `Nothing was imported. ${messageOf(error)}`);
  }
}

/** If this fails, or someone has edited the file, the `import` blocks stay. They do nothing any more. */
async function dropImportBlocks(folder: string, { names, first, last }: Writing): Promise<void> {
  for (const part of ORDER.toReversed().filter((each) => first[each] !== last[each])) {
    const file = path.join(folder, names[part]);
    if ((await fs.readFile(file, 'utf8')) !== first[part]) return;
    await (last[part] === '' ? fs.rm(file) : writeAtomically(file, last[part]));
  }
}

/**
 * Without `edits`, the state is locked but not written. Whenever this is cut short, each new block has its object in
 * state or an `import` block, and each object in state has its block.
 */
export async function commitWriting(
  host: ImportHost,
  access: WorkspaceAccess,
  writing: Writing,
  edits: readonly StateEdit[] | undefined,
): Promise<void> {
  const { files, stored } = access;
  const refuse = (what: string): never =>
    fail(
      'The import is stale',
      `${what} changed after the rows were checked. Nothing was written. Check them again.`,
    );
  const changed = whatChanged(files, await host.read());
  if (changed !== undefined) refuse(changed);
  const store = await openState(files.configuration.statePath, { operation: edits ? 'edit' : 'plan' });
  await host.writing(files, store, async () => {
    try {
      if (store.fingerprint !== stored.fingerprint) refuse('The state');
      await createFiles({ folder: host.folder, reach: files.configuration.reach }, writing);
      await (edits && saveState(store, edits, writing));
    } finally {
      await attempt(store.close());
    }
  });
  await attempt(dropImportBlocks(host.folder, writing));
}

async function saveState(
  store: StateStore,
  edits: readonly StateEdit[],
  { names, first }: Writing,
): Promise<void> {
  try {
    await store.commit(edits);
    await store.close();
  } catch (error) {
    const advice = errorDiagnostic(
      'The import is not finished',
      `${names.blocks} has import blocks, so the next apply finishes it.`,
    );
    throw new DiagnosticError([...diagnosticsOf(error), ...(first.blocks ? [advice] : [])]);
  }
}
