import { defineConfig } from 'tsup';

export default defineConfig({
  entry: { index: 'src/index.ts', controller: 'src/controller/index.ts', simulate: 'src/simulate/index.ts' },
  format: 'esm',
  dts: true,
  sourcemap: true,
  clean: true,
});
