import { onLeavingWorkspace } from './workspace-store.ts';

/**
 * After a reload, what is shown is no older than its start, even while a later one still waits for its answer.
 * An answer is dropped only if a newer one has come, or the workspace was left.
 */
export function reloading<Loaded>(
  load: () => Promise<Loaded>,
  show: (loaded: Loaded) => void,
): () => Promise<void> {
  let asked = 0;
  let shown = 0;
  onLeavingWorkspace(() => (shown = asked));
  return async () => {
    const request = ++asked;
    const loaded = await load();
    if (request <= shown) return;
    shown = request;
    show(loaded);
  };
}
