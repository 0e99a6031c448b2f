// The system's file locks, which end with their process.
import { tryLock, unlock } from 'fs-native-extensions';
import { errorCode } from './private-files.ts';

/**
 * The offset and length to lock. The CLIs lock the whole file, and any part of it excludes them. Windows bars
 * others from reading what is locked, so there it is one byte far beyond any content. macOS takes no range.
 */
export const lockedRange = (platform = process.platform): [number, number] =>
  platform === 'win32' ? [2 ** 40, 1] : [0, 0];

/** False if another open file holds a lock that conflicts. */
export function takeLock(fd: number, { shared = false } = {}): boolean {
  try {
    return tryLock(fd, ...lockedRange(), { shared });
  } catch (error) {
    // How Windows and some network file systems say that it is taken.
    if (errorCode(error) === 'EBUSY' || errorCode(error) === 'EACCES') return false;
    throw error;
  }
}

export const releaseLock = (fd: number): void => unlock(fd, ...lockedRange());
