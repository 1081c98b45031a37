import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { build, type Plugin } from 'esbuild';

const SOURCE = fileURLToPath(new URL('../../packages/core/src', import.meta.url));

/**
 * A copy of core in which whatever imports `name` from `file` gets `weaken(real)` in its place. It is bundled, as under
 * `vi.mock` a simulation is ten times as slow.
 */
export async function coreWith(file: string, name: string, weaken: (real) => unknown) {
  const { outputFiles } = await build({
    entryPoints: [join(SOURCE, 'index.ts')],
    bundle: true,
    write: false,
    format: 'cjs',
    platform: 'node',
    packages: 'external',
    plugins: [standIn(join(SOURCE, file), name)],
  });
  const module = { exports: undefined };
  compileFunction(outputFiles[0].text, ['module', 'require', 'weaken'])(module, createRequire(`${SOURCE}/`), weaken);
  return module.exports;
}

function standIn(path: string, name: string): Plugin {
  const real = JSON.stringify(`${path}?real`);
  const contents = `export * from ${real}; import { ${name} as real } from ${real}; export const ${name} = weaken(real);`;
  return {
    name: 'stand-in',
    setup({ onLoad }) {
      onLoad({ filter: /\.ts$/ }, (loaded) => (loaded.path === path && !loaded.suffix ? { contents } : undefined));
    },
  };
}
