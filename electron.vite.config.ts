import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { license, unbundled, workerEntries } from './scripts/bundling.ts';

const source = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

// The targets are those of Electron 41, the oldest runtime that the app runs on.
const mainSide = { target: 'node24', externalizeDeps: false, license };

export default defineConfig({
  main: {
    build: {
      ...mainSide,
      rolldownOptions: {
        input: { index: source('electron/app/entry.ts'), ...workerEntries() },
        external: unbundled,
        // Beside the entry, so that import.meta.url names the same folder in every module.
        // Without hashes, so that each build replaces the last one's entries in the compile cache.
        output: { chunkFileNames: '[name].js' },
      },
    },
  },
  preload: {
    build: {
      ...mainSide,
      rolldownOptions: {
        input: { index: source('electron/preload/index.ts') },
        // A sandboxed preload script is a single CommonJS file.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: source('renderer'),
    plugins: [react()],
    build: {
      target: 'chrome146',
      license,
      minify: true,
      // A screen's rules also dress dialogs that open without it.
      cssCodeSplit: false,
      // A strict content security policy refuses data: addresses.
      assetsInlineLimit: 0,
      // Nothing travels over a network.
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input: source('renderer/index.html'),
        // Libraries say "use client" for server frameworks.
        onLog: (level, log, report) =>
          log.code === 'MODULE_LEVEL_DIRECTIVE' ? undefined : report(level, log),
      },
    },
  },
});
