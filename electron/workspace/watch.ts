import fs from 'node:fs';

const SETTLE_MS = 60;
/** Notifications miss the targets of symbolic links and most network file systems. */
const POLL_MS = 2000;

/** Calls `look` whenever something in the folder may have changed. Returns what stops it. */
export function watchFolder(folder: string, look: () => void): () => void {
  let soon: NodeJS.Timeout | undefined;
  const poll = setInterval(look, POLL_MS);
  let watcher: fs.FSWatcher | undefined;
  try {
    watcher = fs.watch(folder, () => {
      clearTimeout(soon);
      soon = setTimeout(look, SETTLE_MS);
    });
    watcher.on('error', () => watcher?.close());
  } catch {
    // The system is out of watches; polling still works.
  }
  return () => {
    clearTimeout(soon);
    clearInterval(poll);
    watcher?.close();
  };
}
