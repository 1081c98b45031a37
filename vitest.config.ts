import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { bundledForVite } from './packages/cli/scripts/bundled.js';

const packages = fileURLToPath(new URL('packages', import.meta.url));
const REAL = '**/*.real.test.ts';
/** These are `npm run test:install`. */
const INSTALLED = '**/*.installed.test.ts';

/** Simulations that take minutes. They keep the cores busy while the real programs' tests wait. */
const SLOW = /faults\/(episodes|faults)\.test/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rankOf = ({ moduleId, project }: TestSpecification): number =>
      SLOW.test(moduleId) ? 0 : project.name === 'real' ? 1 : 2;
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}

/**
 * Other packages' tests get core and the predictors as they are built, which saves each file a second or two of loading.
 * `npm test` builds first.
 */
const workspacePackages: Plugin = {
  name: 'workspace-packages',
  enforce: 'pre',
  resolveId(id, importer = '') {
    const [, name, entry] = /^@prescale\/(\w+)(?:\/(.+))?$/.exec(id) ?? [];
    if (!name) return undefined;
    const isBuilt = ['core', 'predictors'].includes(name) && !importer.startsWith(`${packages}/${name}/`);
    return isBuilt
      ? `${packages}/${name}/dist/${entry ?? 'index'}.js`
      : join(packages, name, 'src', entry ?? '', 'index.ts');
  },
};

export default defineConfig({
  plugins: [bundledForVite, workspacePackages],
  test: {
    server: { deps: { external: [/\/packages\/\w+\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A control plane takes half a gigabyte, and mostly waits.
    maxWorkers: 4,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{packages/*/src,test}/**/*.test.ts'],
          exclude: [REAL, INSTALLED],
        },
      },
      { extends: true, test: { name: 'real', include: [`{packages/*/src,test}/${REAL}`] } },
    ],
  },
});
