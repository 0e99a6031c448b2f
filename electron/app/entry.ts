// Alone in its file, because the compile cache serves only what is loaded after it is turned on.
import module from 'node:module';
import path from 'node:path';
import { ownFolder } from '../workspace/own-folders.ts';

/** The Node in Electron has these, unlike the oldest that `pwb` runs on. */
const compiler = module as unknown as { enableCompileCache(folder: string): unknown };

// Entries go by path, and an AppImage is mounted somewhere new each time.
if (!process.env.APPIMAGE) compiler.enableCompileCache(path.join(ownFolder('cache', process.env), 'code'));
await import('./main.ts');
