import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { toolsFolder } from './locations.ts';
import { withLock } from './lock.js';

/** Something installed once into its own folder of the tools cache. */
export interface Toolset {
  title: string;
  folder: string;
  fill: (folder: string) => Promise<void>;
}

/** The folder is named after the pins, so checkouts that pin different versions don't disturb each other. */
export function toolsetFolder(name: string, pins: readonly string[], parent = toolsFolder): string {
  const digest = createHash('sha256').update(pins.join('\n')).digest('hex');
  return path.join(parent, `${name}-${digest.slice(0, 8)}`);
}

// A conda environment can't be moved once made, so a marker written last stands in for a rename.
function markerOf(toolset: Toolset): string {
  return `${toolset.folder}.complete`;
}

export function isInstalled(toolset: Toolset): boolean {
  return fs.existsSync(markerOf(toolset)) && fs.existsSync(toolset.folder);
}

/** Does nothing if the toolset is there, waits if another process is at it, and redoes an interrupted one. */
export async function install(toolset: Toolset): Promise<void> {
  if (isInstalled(toolset)) return;
  await withLock(path.join(path.dirname(toolset.folder), 'install.lock'), async () => {
    if (isInstalled(toolset)) return;
    console.error(`Installing ${toolset.title} into ${toolset.folder}`);
    fs.rmSync(markerOf(toolset), { force: true });
    fs.rmSync(toolset.folder, { recursive: true, force: true });
    await toolset.fill(toolset.folder);
    fs.writeFileSync(markerOf(toolset), '');
  });
}
