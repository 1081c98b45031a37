import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { minutesCsv, prescale } from '../../packages/cli/src/cli.fixture.js';
import { blocksIn, PAGES, read, ROOT } from './manual.fixture.js';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', lib: ['es2023'], skipLibCheck: true };

const blocks = blocksIn('ts').map((block) => ({ ...block, name: block.place.replace(/\W+/g, '-') }));
/** Those that stand on the test kit alone can run here. */
const runnable = blocks.filter(({ code }) => code.includes('prescale/core/testing') && !/^declare /m.test(code));

// Beneath the examples' dependencies, the blocks find the built packages as a user's program does.
const folder = mkdtempSync(join(ROOT, 'packages/examples/node_modules/.manual-'));
const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
const withScopes = (code) => code.replaceAll("from 'prescale/", "from '@prescale/");
let compiled;

beforeAll(() => {
  writeTheirFiles();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  for (const { name, code } of blocks) writeFileSync(join(folder, `${name}.ts`), withScopes(code));
  const files = blocks.map(({ name }) => `${name}.ts`);
  const config = { files, compilerOptions: { ...compilerOptions, types: ['node'] } };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  compiled = node(TSC);
});
afterAll(() => rmSync(folder, { recursive: true }));

/** What the pages take the reader to have. */
function writeTheirFiles() {
  const [trace, decisions, config] = ['demand.csv', 'decisions.csv', 'prescale.yaml'].map((name) => join(folder, name));
  writeFileSync(config, blocksIn('yaml').find(({ page }) => page === 'docs/getting-started.md').code);
  writeFileSync(trace, minutesCsv([10, 20, '', 30, 20]));
  expect(
    node(join(ROOT, 'packages/cli/dist/bin.js'), 'backtest', trace, '--capacity=4', '--decisions', decisions).status,
  ).toBe(0);
}

describe("the manual's code", () => {
  it('compiles under strict tsc', () => {
    expect(blocks.length).toBeGreaterThan(20);
    expect(compiled).toMatchObject({ status: 0, stdout: '' });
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
