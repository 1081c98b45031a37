import { defineConfig } from 'tsup';

export default defineConfig({
  entry: ['src/**/*.ts', '!**/*.test.ts', '!**/*.fixture.ts'],
  format: 'esm',
  sourcemap: true,
  clean: true,
});
