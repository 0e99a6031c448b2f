// Usage: node scripts/run.js TASK [ARGUMENT...]
// Installs the dependencies if need be, then runs scripts/tasks/TASK.ts. Plain JavaScript, for a fresh clone.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { withLock } from './setup/lock.js';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @type {(lockFile: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (lockFile) => JSON.parse(fs.readFileSync(path.join(root, lockFile), 'utf8')).packages;

/** @returns {boolean} */
function dependenciesAreCurrent() {
  // npm writes this list of what it installed last of all.
  const receipt = 'node_modules/.package-lock.json';
  if (!fs.existsSync(path.join(root, receipt))) return false;
  const installed = packagesIn(receipt);
  return Object.entries(packagesIn('package-lock.json')).every(([folder, { version, optional }]) =>
    installed[folder] ? installed[folder].version === version : folder === '' || optional,
  );
}

await withLock(path.join(root, 'node_modules/.cache/provider-workbench/dependencies.lock'), () => {
  if (dependenciesAreCurrent()) return;
  console.error('Installing dependencies');
  // Unlike `npm ci`, this follows the lock file without first deleting what other commands may be using.
  // The last two switches undo what an outer `npm install --global` or `npm pack --dry-run` passes down.
  const command =
    'npm install --no-save --include=dev --no-audit --no-fund --loglevel=error --global=false --dry-run=false';
  const env = { ...process.env, PWB_INSTALLING_DEPENDENCIES: '1' };
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ['inherit', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
});

const { register } = await import('tsx/esm/api');
register();
const { runTask } = await import('./tasks/run-task.ts');
process.exitCode = await runTask(process.argv.slice(2));
