// The umbrella package. It is bundled from the packages' sources, so an install from git needs neither pnpm nor turbo.
import { copyFile } from 'node:fs/promises';
import { defineConfig } from 'tsup';
import { bundledForEsbuild } from './packages/cli/scripts/bundled.js';
import { copyExamples } from './scripts/copy-examples.mjs';
import { publicEntries } from './scripts/workspace.mjs';

const libraries = Object.fromEntries(publicEntries().map(({ name, source }) => [name, source]));

export default defineConfig({
  entry: { ...libraries, bin: 'packages/cli/src/bin.ts', 'train-child': 'packages/predictors/src/train/child.ts' },
  // A check would need the types of every optional peer, which npm does not install. CI has made it.
  dts: { entry: libraries, compilerOptions: { noCheck: true } },
  format: 'esm',
  // What the entries share goes into chunks, so there is one copy of core.
  splitting: true,
  sourcemap: true,
  clean: true,
  esbuildPlugins: [bundledForEsbuild],
  async onSuccess() {
    await copyFile('packages/cli/config.schema.json', 'dist/config.schema.json');
    await copyExamples('dist/examples');
  },
});
