import { defineConfig } from '@playwright/test';
import windowTests from '../../playwright.config.ts';

export default defineConfig({
  ...windowTests,
  testDir: '.',
  outputDir: '../../test-results/package',
  projects: [{ name: 'package' }],
  // The tests of a file share one installation.
  fullyParallel: false,
  // Long enough to download every dependency.
  timeout: 600_000,
});
