import fs from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';

const PAUSES_MS = [10, 20, 50, 100, 200, 400, 800];
const IN_USE = new Set<string | undefined>(['EPERM', 'EACCES', 'EBUSY']);

/** Windows refuses to rename what is open, or over it, and its virus scanner opens every new file for a moment. */
export async function renamePatiently(from: string, to: string, platform = process.platform): Promise<void> {
  for (const pause of platform === 'win32' ? PAUSES_MS : []) {
    try {
      return await fs.rename(from, to);
    } catch (error) {
      if (!IN_USE.has((error as NodeJS.ErrnoException).code)) throw error;
    }
    await setTimeout(pause);
  }
  await fs.rename(from, to);
}
