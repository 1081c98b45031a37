import { defineConfig } from 'tsup';

const folders = ['controller', 'simulate', 'testing', 'internal'];

export default defineConfig({
  entry: { index: 'src/index.ts', ...Object.fromEntries(folders.map((name) => [name, `src/${name}/index.ts`])) },
  format: 'esm',
  dts: true,
  sourcemap: true,
  clean: true,
});
