import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { prescale } from '../../packages/cli/src/cli.fixture.js';
import { blocksIn, PAGES, read, ROOT } from './manual.fixture.js';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', lib: ['es2023'], skipLibCheck: true };

/** A block that begins with a file's name is saved under it, so that another can import it. */
const nameOf = ({ code, place }) => /^\/\/ (\S+)\.ts\n/.exec(code)?.[1] ?? place.replace(/\W+/g, '-');
// The reference shows declarations and fragments.
const blocks = blocksIn('ts')
  .filter(({ page }) => !page.startsWith('docs/reference/'))
  .map((block) => ({ ...block, name: nameOf(block) }));
/** Those that stand on the test kit alone can run here. */
const runnable = blocks.filter(({ code }) => code.includes('prescale/core/testing') && !/^declare /m.test(code));

// Beneath the examples' dependencies, the blocks find the built packages as a user's program does.
const folder = mkdtempSync(join(ROOT, 'packages/examples/node_modules/.manual-'));
const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
let compiled;

beforeAll(() => {
  writeUmbrella();
  writeFileSync(join(folder, 'prescale.yaml'), blocksIn('yaml').find(({ page }) => page === 'docs/tutorial.md').code);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  for (const { name, code } of blocks) writeFileSync(join(folder, `${name}.ts`), code);
  const files = blocks.map(({ name }) => `${name}.ts`);
  const config = { files, compilerOptions: { ...compilerOptions, types: ['node'] } };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  compiled = node(TSC);
});
afterAll(() => rmSync(folder, { recursive: true }));

/** The package `prescale` with the entries that it exports, each standing on the built one, as bundling takes long. */
function writeUmbrella() {
  const umbrella = join(folder, 'node_modules/prescale');
  const manifest = read('package.json');
  for (const [entry, files] of Object.entries(JSON.parse(manifest).exports)) {
    if (entry.endsWith('.json')) continue;
    for (const file of Object.values(files)) {
      mkdirSync(dirname(join(umbrella, file)), { recursive: true });
      writeFileSync(join(umbrella, file), `export * from '@prescale${entry.slice(1)}';`);
    }
  }
  writeFileSync(join(umbrella, 'package.json'), manifest);
}

describe("the manual's code", () => {
  it('compiles under strict tsc', () => {
    expect(blocks.length).toBeGreaterThan(10);
    expect(compiled).toMatchObject({ status: 0, stdout: '' });
  });

  it('imports the package that the README installs', () => {
    expect(blocks.filter(({ code }) => code.includes("'@prescale/")).map(({ place }) => place)).toEqual([]);
  });

  it.each(runnable)('runs, and prints what the page says: $place', ({ name, prints }) => {
    const { status, stdout, stderr } = node(`${name}.js`);
    expect(status, stdout + stderr).toBe(0);
    if (prints !== undefined) expect(stdout).toBe(prints);
  });

  it('is in a language that is checked, or that is not code of ours', () => {
    const languages = PAGES.flatMap((page) =>
      [...read(page).matchAll(/^ *```(\w+)/gm)].map(([fence]) => fence.slice(3)),
    );
    expect([...new Set(languages)].sort()).toEqual(['csv', 'hcl', 'json', 'sh', 'text', 'ts', 'yaml']);
  });

  it('quotes the demo as it is', async () => {
    const [{ code }] = blocksIn('text').filter(({ page }) => page === 'README.md');
    expect((await prescale('demo')).stdout).toContain(code);
  });
});
