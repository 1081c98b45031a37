import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { bundledForVite } from './packages/cli/scripts/bundled.js';

const packages = fileURLToPath(new URL('packages', import.meta.url));
const REAL = '**/*.real.test.ts';
/** These are `npm run test:install`. */
const INSTALLED = '**/*.installed.test.ts';

/** Small files that take minutes. vitest would start them last, and leave a core idle while they end. */
const SLOW = /faults\/(episodes|faults)\.test|(celery|main-job|live|copies|install)\.real\.test/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort(
      (a, b) => a.project.name.localeCompare(b.project.name) || isSlow(b) - isSlow(a),
    );
  }
}

export default defineConfig({
  plugins: [bundledForVite],
  resolve: {
    alias: [
      { find: /^@prescale\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@prescale\/(\w+)\/(.+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
    ],
  },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{packages/*/src,test}/**/*.test.ts'],
          exclude: [REAL, INSTALLED],
          maxWorkers: '100%',
        },
      },
      {
        extends: true,
        // Two control planes at a time, and after the unit tests: each takes half a gigabyte, and mostly waits.
        test: {
          name: 'real',
          include: [`{packages/*/src,test}/${REAL}`],
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
