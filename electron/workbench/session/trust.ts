import fs from 'node:fs';
import type { ProviderBinary } from '../../catalog/binary.ts';
import { isWithin } from '../../workspace/files.ts';
import type { Settings } from './settings.ts';

function realPath(file: string): string {
  try {
    return fs.realpathSync(file);
  } catch {
    return file;
  }
}

/** Whether a binary may start without asking. What a folder holds or names is its author's choice, not the user's. */
export function mayRun(binary: ProviderBinary, folder: string, settings: Settings): boolean {
  if (settings.trustedFolders.includes(folder) || settings.openedBinaries.includes(binary.path)) return true;
  if (binary.origin === 'remembered' || binary.origin === 'workspace') return false;
  return !isWithin(folder, binary.path) && !isWithin(folder, realPath(binary.path));
}
