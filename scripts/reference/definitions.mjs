import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../workspace.mjs';

const MODULES = {
  program: 'cli/src/program.ts',
  details: 'cli/src/details/details.ts',
  examples: 'cli/src/details/examples.ts',
  overviews: 'cli/src/details/overviews.ts',
  flags: 'cli/src/backtest/flags.ts',
  config: 'cli/src/config/schema.ts',
  catalogs: 'cli/src/plugins/catalogs.ts',
  metrics: 'cli/src/server/metrics.fixture.ts',
  annotations: 'backends/src/kubernetes/discovery/annotations.ts',
};

/** What is loaded only when it is called is never called here. */
const withoutLazyImports = {
  name: 'without-lazy-imports',
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined)),
};

/** Runs the sources, so that no build is needed. Gives the `MODULES`, and as `entries` the exports of each entry. */
export async function loadDefinitions(entries) {
  const lines = [
    ...Object.entries(MODULES).map(([name, path]) => `export * as ${name} from './packages/${path}';`),
    ...entries.map(({ source }, i) => `import * as entry${i} from ${JSON.stringify(source)};`),
    `export const entries = [${entries.map((_, i) => `entry${i}`)}];`,
  ];
  const outfile = join(ROOT, `node_modules/.cache/reference-${process.pid}.mjs`);
  await build({
    stdin: { contents: lines.join('\n'), resolveDir: ROOT },
    ...{ outfile, tsconfig: join(ROOT, 'tsconfig.json'), plugins: [withoutLazyImports] },
    ...{ bundle: true, format: 'esm', platform: 'node', packages: 'external' },
  });
  return import(pathToFileURL(outfile)).finally(() => rmSync(outfile));
}
