import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { buildSync, type Plugin } from 'esbuild';

/** `import text from './main.ts?bundled'` gives that script or style sheet, bundled for a browser. */
const SUFFIX = /\?bundled$/;

function moduleFor(path: string): string {
  const entry = path.replace(SUFFIX, '');
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    minify: true,
    target: ['chrome110', 'firefox115', 'safari16'],
  });
  return `export default ${JSON.stringify((entry.endsWith('.ts') ? licenceOfCharts(entry) : '') + outputFiles[0]!.text)};`;
}

/** Every report holds a copy of uPlot, and so must hold its licence. */
function licenceOfCharts(entry: string): string {
  return `/*! uPlot\n\n${readFileSync(createRequire(entry).resolve('uplot/LICENSE'), 'utf8').trim()}\n*/\n`;
}

/** For the build. */
export const bundledForEsbuild: Plugin = {
  name: 'bundled',
  setup(build) {
    build.onResolve({ filter: SUFFIX }, ({ path, resolveDir }) => ({
      path,
      namespace: 'bundled',
      pluginData: resolve(resolveDir, path),
    }));
    build.onLoad({ filter: SUFFIX, namespace: 'bundled' }, ({ pluginData }) => ({
      contents: moduleFor(pluginData as string),
    }));
  },
};

// Vite would treat an id with `.css` in it as a style sheet, so the path is kept out of sight.
const VIRTUAL = '\0bundled:';

/** For the tests, which run from source. */
export const bundledForVite = {
  name: 'bundled',
  enforce: 'pre' as const,
  resolveId: (path: string, importer = '') =>
    SUFFIX.test(path) ? VIRTUAL + Buffer.from(resolve(importer, '..', path)).toString('hex') : undefined,
  load: (id: string) =>
    id.startsWith(VIRTUAL) ? moduleFor(Buffer.from(id.slice(VIRTUAL.length), 'hex').toString()) : undefined,
};
