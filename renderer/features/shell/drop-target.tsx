import { type DragEvent, type ReactNode, useState } from 'react';
import { onEvent } from '../../stores/events.ts';
import { useNavigation } from '../../stores/navigation.ts';
import { addDropped, openPaths } from '../../stores/opening.ts';
import { useWorkspace } from '../../stores/workspace.ts';

const holdsFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files');

/** Binaries dropped on an open workspace join it; anything else is opened. */
async function take(paths: readonly string[], hasFolder: boolean): Promise<void> {
  if (useWorkspace.getState().workspace && !hasFolder) await addDropped(paths);
  else if (paths.length > 0) await openPaths(paths);
}

onEvent('dropped', ({ paths, hasFolder }) => void take(paths, hasFolder));

function openDropped({ files, items }: DataTransfer): Promise<void> {
  const paths = [...files].map((file) => window.workbench.pathOf(file)).filter(Boolean);
  return take(
    paths,
    [...items].some((item) => item.webkitGetAsEntry()?.isDirectory),
  );
}

export function DropTarget({ children }: { children: ReactNode }): ReactNode {
  const [isOver, setOver] = useState(false);
  const hint = useNavigation(({ screen }) =>
    screen === 'import'
      ? 'Drop a CSV, TSV or JSON file of objects to import'
      : 'Drop a provider binary, a folder, a plan, a state file or a recording',
  );
  return (
    <div
      className="drop-target"
      onDragOver={(event) => {
        if (!holdsFiles(event)) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={({ relatedTarget }) => setOver(isOver && relatedTarget !== null)}
      onDrop={(event) => {
        if (!holdsFiles(event)) return;
        event.preventDefault();
        setOver(false);
        void openDropped(event.dataTransfer);
      }}
    >
      {children}
      {isOver && <div className="drop-hint">{hint}</div>}
    </div>
  );
}
