import { defineConfig } from 'tsup';

const entry = { index: 'src/index.ts', train: 'src/train/index.ts' };

export default defineConfig({
  entry: { ...entry, 'train-child': 'src/train/child.ts' },
  format: 'esm',
  dts: { entry },
  sourcemap: true,
  clean: true,
});
