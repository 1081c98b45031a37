import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { bundledForVite } from './packages/cli/scripts/bundled.js';

const root = fileURLToPath(new URL('.', import.meta.url));
const packages = join(root, 'packages');
const ALL = '{packages/*/src,test}/**/*.test.ts';
const withSuffix = (suffix: string): string => ALL.replace('.test.', `.${suffix}.test.`);
/** `real` needs an outside program, `long` takes more than a few seconds, and `installed` is `npm run test:install`. */
const NOT_QUICK = ['real', 'long', 'installed'].map(withSuffix);

const has = (path: string, pattern: RegExp): boolean => pattern.test(readFileSync(resolve(root, path), 'utf8'));

/** Quick files share workers, and so modules. One that replaces a module needs a worker of its own. */
const MOCKING = ['test', ...readdirSync(packages).map((name) => `packages/${name}/src`)]
  .filter((folder) => existsSync(join(root, folder)))
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith('.test.ts') && has(path, /\bvi\.(mock|doMock|resetModules)\(/));

/**
 * Real programs mostly wait, so their files take turns with the long ones, which keep the cores busy. The shared control
 * plane is started late, as it costs while it idles. The quick files come last and together, or no worker is used twice.
 */
class KeepCoresBusy extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    const of = (name: string): TestSpecification[] => sorted.filter(({ project }) => project.name === name);
    const shares = ({ moduleId }: TestSpecification): number => Number(has(moduleId, /joinCluster/));
    const inTurns = [of('long'), of('real').sort((a, b) => shares(a) - shares(b))]
      .flatMap((kind) => kind.map((file, i) => ({ file, place: i / kind.length })))
      .sort((a, b) => a.place - b.place);
    return [...inTurns.map(({ file }) => file), ...of('mocking'), ...of('unit')];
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
    sequence: { sequencer: KeepCoresBusy },
    tags: [{ name: 'program', description: 'Needs an outside program' }],
    projects: [
      {
        name: 'unit',
        include: [ALL],
        exclude: [...NOT_QUICK, ...MOCKING],
        isolate: false,
        setupFiles: 'test/shared-worker.fixture.ts',
      },
      { name: 'mocking', include: MOCKING, exclude: NOT_QUICK },
      { name: 'long', include: [withSuffix('long')] },
      { name: 'real', include: [withSuffix('real')], globalSetup: 'test/programs/shared-cluster.fixture.ts' },
    ].map((test) => ({ extends: true, test })),
  },
});
