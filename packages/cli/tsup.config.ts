import { defineConfig } from 'tsup';
import { bundledForEsbuild } from './scripts/bundled.js';

export default defineConfig({
  entry: { bin: 'src/bin.ts' },
  format: 'esm',
  sourcemap: true,
  clean: true,
  esbuildPlugins: [bundledForEsbuild],
});
