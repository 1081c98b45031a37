import { afterAll, vi } from 'vitest';

// The next file runs in this worker too.
afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals().restoreAllMocks();
});
