import { defineConfig } from 'tsup';

export default defineConfig({
  entry: Object.fromEntries(
    ['prometheus', 'kubernetes', 'mig', 'ack', 'cloud-monitoring'].map((name) => [name, `src/${name}/index.ts`]),
  ),
  format: 'esm',
  dts: true,
  sourcemap: true,
  clean: true,
});
