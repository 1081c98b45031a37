import { defineConfig } from 'vitest/config';

// The install check. It has none of the root's aliases: what it runs is what a user has installed.
export default defineConfig({
  root: import.meta.dirname,
  cacheDir: '../../node_modules/.vite',
  test: {
    include: ['*.installed.test.ts'],
    globalSetup: 'pack.fixture.ts',
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
