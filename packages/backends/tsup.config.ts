import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8')) as { exports: Record<string, unknown> };
const folders = Object.keys(exports).map((path) => path.slice('./'.length));

export default defineConfig({
  entry: Object.fromEntries(folders.map((name) => [name, `src/${name}/index.ts`])),
  format: 'esm',
  dts: true,
  sourcemap: true,
  clean: true,
});
