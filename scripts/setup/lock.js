// Plain JavaScript without dependencies, because it also guards their installation.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Runs `work` while no other process holds the lock at `lockFolder`.
 *
 * The lock is a folder with one file in it, named after its owner's process id. It appears whole, by a
 * rename, and only an empty folder can be removed, so clearing a dead owner can't evict a living one.
 *
 * @template T
 * @param {string} lockFolder
 * @param {() => Promise<T> | T} work
 * @returns {Promise<T>}
 */
export async function withLock(lockFolder, work) {
  const owner = String(process.pid);
  fs.mkdirSync(path.dirname(lockFolder), { recursive: true });
  for (let attempt = 0; !tryAcquire(lockFolder, owner); attempt++) {
    if (attempt === 5) console.error(`Waiting for another set-up, which holds ${lockFolder}`);
    for (const holder of holdersOf(lockFolder)) if (!isRunning(Number(holder))) release(lockFolder, holder);
    await sleep(200);
  }
  try {
    return await work();
  } finally {
    release(lockFolder, owner);
  }
}

/** @type {(lockFolder: string, owner: string) => boolean} */
const tryAcquire = (lockFolder, owner) => {
  const claim = fs.mkdtempSync(`${lockFolder}-`);
  fs.writeFileSync(path.join(claim, owner), '');
  try {
    fs.renameSync(claim, lockFolder);
    return true;
  } catch (error) {
    fs.rmSync(claim, { recursive: true });
    // Windows reports an existing target as EPERM.
    if (hasCode(error, 'ENOTEMPTY', 'EEXIST', 'EPERM')) return false;
    throw error;
  }
};

/** @type {(lockFolder: string, owner: string) => void} */
const release = (lockFolder, owner) => {
  fs.rmSync(path.join(lockFolder, owner), { force: true });
  try {
    fs.rmdirSync(lockFolder);
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTEMPTY', 'EEXIST')) throw error;
  }
};

/** @type {(lockFolder: string) => string[]} */
const holdersOf = (lockFolder) => {
  try {
    return fs.readdirSync(lockFolder);
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  }
};

/** @type {(pid: number) => boolean} */
const isRunning = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
};

/** @type {(error: unknown, ...codes: string[]) => boolean} */
const hasCode = (error, ...codes) =>
  error instanceof Error && 'code' in error && codes.includes(String(error.code));
