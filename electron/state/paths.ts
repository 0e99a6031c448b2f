import path from 'node:path';

// Files that may hold secrets start with the state file's name, so that one ignore pattern covers them all.

export const backupPath = (state: string): string => `${state}.backup`;
export const journalPath = (state: string): string => `${state}.journal`;
export const noticesPath = (state: string): string => `${state}.notices`;
export const setAsidePath = (state: string, run: string): string => `${state}.set-aside-${run}`;
export const rescuePath = (state: string, run: string): string => `${state}.rescued-${run}`;
/** Where a file is written before it takes its name. */
export const draftPath = (file: string): string => `${file}.draft`;

/** The CLIs chose this name. */
export function lockInfoPath(state: string): string {
  return path.join(path.dirname(state), `.${path.basename(state).replace(/^\./, '')}.lock.info`);
}
