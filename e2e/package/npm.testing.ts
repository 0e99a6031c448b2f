import fs from 'node:fs';
import path from 'node:path';
import { runQuietly } from '../../scripts/setup/commands.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { withLock } from '../../scripts/setup/lock.js';
import { temporaryFolder } from '../support/folders.ts';

/** Playwright empties it before each run. */
const shared = path.join(projectRoot, 'test-results', 'package', 'tarball');

/** Without this checkout's programs, which `npm run` adds and a stranger lacks. */
export const withoutCheckout = (searchPath = ''): string =>
  searchPath
    .split(path.delimiter)
    .filter((folder) => !folder.endsWith(path.join('node_modules', '.bin')))
    .join(path.delimiter);

export function npm(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const PATH = withoutCheckout(process.env.PATH);
  return runQuietly(['npm', '--prefer-offline', ...args], { cwd, env: { ...process.env, PATH, ...env } });
}

/** `npm pack`'s tarball. Making it builds dist/ and out/, once for all the tests. */
export function tarball(): Promise<string> {
  return withLock(`${shared}.lock`, async () => {
    fs.mkdirSync(shared, { recursive: true });
    if (fs.readdirSync(shared).length === 0) await npm(projectRoot, ['pack', `--pack-destination=${shared}`]);
    return path.join(shared, fs.readdirSync(shared)[0]);
  });
}

/** The address of a repository that holds the project's files as they are now, committed or not. */
export async function gitUrl(): Promise<string> {
  const repository = temporaryFolder();
  const git = (...args: string[]) =>
    runQuietly(['git', `--git-dir=${repository}`, ...args], { cwd: projectRoot });
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgSign=false'];
  await git('init', '--bare');
  await git('--work-tree=.', 'add', '--all');
  await git('--work-tree=.', ...author, 'commit', '--no-verify', '--message=Everything');
  return `git+file://${repository}`;
}

/** An empty folder, after `npm install SOURCE`. */
export async function installedFrom(source: string): Promise<string> {
  const folder = temporaryFolder();
  await npm(folder, ['install', `--prefix=${folder}`, source]);
  return folder;
}
