import path from 'node:path';
import * as z from 'zod/mini';
import { fail } from '../common/values/diagnostics.ts';
import { ownFolder } from '../workspace/own-folders.ts';
import { createQueue } from '../workspace/queue.ts';
import { isFolder } from './files.ts';
import { editingOwnFile, readOwnFile, writeOwnFile } from './own-file.ts';

const FORMAT = {
  version: 1,
  shape: z.object({ folders: z.array(z.string().check(z.refine((folder) => path.isAbsolute(folder)))) }),
  advice: 'It lists the folders that you added to the search for providers. Delete it and add them again.',
};

const fileIn = (env: NodeJS.ProcessEnv): string =>
  path.join(ownFolder('config', env), 'provider-folders.json');
const inTurn = createQueue();
const editing = (env: NodeJS.ProcessEnv, edit: () => Promise<void>): Promise<void> =>
  inTurn(() => editingOwnFile(fileIn(env), edit));

/** The folders that the user added to every search, in the window or with `pwb`. */
export async function addedFolders(env: NodeJS.ProcessEnv): Promise<string[]> {
  return (await readOwnFile(fileIn(env), FORMAT))?.folders ?? [];
}

export function addFolder(given: string, env: NodeJS.ProcessEnv): Promise<void> {
  const folder = path.resolve(given);
  return editing(env, async () => {
    if (!(await isFolder(folder))) fail('Plugin folder not found', `There is no folder ${folder}.`);
    await writeOwnFile(fileIn(env), FORMAT, {
      folders: [...new Set([...(await addedFolders(env)), folder])],
    });
  });
}

export function removeFolder(given: string, env: NodeJS.ProcessEnv): Promise<void> {
  const folder = path.resolve(given);
  return editing(env, async () => {
    const folders = await addedFolders(env);
    if (!folders.includes(folder)) fail(`${folder} is not an added folder`, folders.join('\n'));
    await writeOwnFile(fileIn(env), FORMAT, { folders: folders.filter((other) => other !== folder) });
  });
}
