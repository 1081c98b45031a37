import { defineConfig } from 'tsup';

export default defineConfig({
  entry: { prometheus: 'src/prometheus/index.ts', kubernetes: 'src/kubernetes/index.ts' },
  format: 'esm',
  dts: true,
  sourcemap: true,
  clean: true,
});
