import { temporaryFolder } from './folders.ts';

/** vitest's global set-up: workers put their temporary folders inside one that this process removes. */
export function setup(): void {
  process.env.PWB_TEST_SCRATCH = temporaryFolder();
}
