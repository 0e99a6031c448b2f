import fs, { constants, type FileHandle } from 'node:fs/promises';
import { fail } from '../common/values/diagnostics.ts';
import { releaseLock, takeLock } from './file-lock.ts';
import { describeLockHolder, removeLockInfo, type StateOperation, writeLockInfo } from './lock-info.ts';
import { attempt, errorCode, PRIVATE_MODE, readWhole, unlessMissing, writeAt } from './private-files.ts';

/** JSON may end in any amount of this, so a state stays readable while its file changes length. */
export const PADDING = 0x20;

export class ForeignChangeError extends Error {}

export async function stillNamed(handle: FileHandle, path: string): Promise<boolean> {
  const [held, named] = await Promise.all([
    handle.stat({ bigint: true }),
    unlessMissing(fs.stat(path, { bigint: true })),
  ]);
  // Some versions of Node on Windows give an open file and its name different devices.
  return held.ino === named?.ino && (held.dev === named.dev || process.platform === 'win32');
}

async function refuseAsLocked(path: string): Promise<never> {
  const holder = (await describeLockHolder(path)) ?? 'another program';
  return fail('The state is locked', `${path} is held by ${holder}. Try again when that has finished.`);
}

/** On Windows, a CLI's lock bars reading too. */
export function readUnlessLocked(path: string): Promise<Buffer> {
  return fs.readFile(path).catch((error: unknown) => {
    if (errorCode(error) === 'EBUSY') return refuseAsLocked(path);
    throw error;
  });
}

/**
 * The state file under the lock that the CLIs take. The lock belongs to the file and not to its name,
 * and a waiting CLI keeps the file open, so it is never replaced or removed: only written in place.
 */
export class LockedFile {
  readonly path: string;
  readonly #handle: FileHandle;
  #bytes: Buffer;
  #torn = false;

  private constructor(path: string, handle: FileHandle, bytes: Buffer) {
    this.path = path;
    this.#handle = handle;
    this.#bytes = bytes;
  }

  /** Creates the file if it is missing. Rejects at once if another holds the lock. */
  static async open(path: string, operation: StateOperation): Promise<LockedFile> {
    for (;;) {
      const handle = await fs.open(path, constants.O_RDWR | constants.O_CREAT, PRIVATE_MODE);
      try {
        if (!takeLock(handle.fd)) await refuseAsLocked(path);
        // A CLI removes an empty state file as it unlocks, and then our lock would guard nothing.
        if (await stillNamed(handle, path)) {
          const file = new LockedFile(path, handle, await readWhole(handle));
          await writeLockInfo(path, operation);
          return file;
        }
      } catch (error) {
        await handle.close();
        throw error;
      }
      await handle.close();
    }
  }

  /** As last read or completely written. */
  get bytes(): Buffer {
    return this.#bytes;
  }

  /** The caller must have made a durable copy from which a torn write can be mended. */
  async write(bytes: Buffer): Promise<void> {
    const present = await readWhole(this.#handle);
    if (!(await stillNamed(this.#handle, this.path)) || !(this.#torn || present.equals(this.#bytes))) {
      throw new ForeignChangeError('another program changed or removed the file although it was locked');
    }
    // Refused for a file that another user owns and shares with us.
    await attempt(this.#handle.chmod(PRIVATE_MODE));
    const padded = Buffer.alloc(Math.max(bytes.length, present.length), PADDING);
    // Room comes first, so that a full disk leaves the old state whole.
    await this.#extend(present.length, present.length === 0 ? bytes : padded.subarray(present.length));
    this.#torn = true;
    bytes.copy(padded);
    if (present.length > 0) await writeAt(this.#handle, padded, 0);
    if (padded.length > bytes.length) await this.#handle.truncate(bytes.length);
    await this.#handle.datasync();
    this.#bytes = bytes;
    this.#torn = false;
  }

  async close(): Promise<void> {
    await removeLockInfo(this.path);
    try {
      // A child process that is just starting shares the descriptor, so closing alone may not unlock.
      releaseLock(this.#handle.fd);
    } finally {
      await this.#handle.close();
    }
  }

  async #extend(length: number, bytes: Buffer): Promise<void> {
    try {
      await writeAt(this.#handle, bytes, length);
    } catch (error) {
      await this.#handle.truncate(length).catch(() => (this.#torn = true));
      throw error;
    }
  }
}
