// Runs one task of the workspace with only Node and npm: pnpm and the dependencies are fetched first.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
const [task, ...extra] = process.argv.slice(2);

const BUILD = ['turbo', 'run', 'build'];
// The quick tests load only these two as they are built.
const BUILD_LIGHT = [...BUILD, '--filter=@prescale/core', '--filter=@prescale/predictors'];
// These files wait little, and each further worker would load every module again.
const QUICK = ['--project=unit', '--project=mocking', '--tags-filter=!program', '--maxWorkers=2'];
/** Bundles scripts with the sources that they import, and runs the first. */
const script = (folder, ...names) => [
  [
    'tsup',
    ...names.map((name) => `${folder}/${name}${name.endsWith('.mjs') ? '' : '.ts'}`),
    '-d',
    `${folder}/dist`,
    '--format=esm',
    '--clean',
    '--no-config',
    '--silent',
  ],
  ['node', `${folder}/dist/${names[0].replace('.mjs', '')}.js`, ...extra],
];
const TASKS = {
  build: [BUILD],
  test: [BUILD, ['node', 'test/programs/install.mjs'], ['vitest', 'run', ...extra]],
  'test:quick': [BUILD_LIGHT, ['vitest', 'run', ...QUICK, ...extra]],
  'test:install': [BUILD, ['vitest', 'run', '--config', 'test/packages/vitest.config.ts', ...extra]],
  tarballs: [BUILD, ['node', 'scripts/tarballs.mjs', ...extra]],
  lint: [
    ['eslint', '.'],
    ['prettier', '--check', '.'],
    ['depcruise', 'packages/*/src/**/*.ts'],
  ],
  typecheck: [['tsc'], ['tsc', '--project', 'packages/cli/src/report/browser']],
  reference: [['node', 'scripts/reference/main.mjs', ...extra]],
  format: [['prettier', '--write', '--log-level=warn', '.']],
  bench: script('bench', 'main', 'tensorflow', 'scale/probe', 'reading-probe'),
  'bench:cluster': [BUILD, ...script('bench/cluster', 'main.mjs')],
  pretrain: script('packages/predictors/scripts', 'pretrain'),
};

function pnpm(...args) {
  const { status } = spawnSync('npx', ['--yes', packageManager, ...args], {
    cwd: root,
    stdio: 'inherit',
    shell: process.platform === 'win32',
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
  });
  if (status !== 0) process.exit(status ?? 1);
}

// Only the first install is long enough to need a sign of life.
const loglevel = existsSync(new URL('node_modules', root)) ? 'warn' : 'info';
// Tasks that run side by side must not install or build under each other, so `.ci/run` does both first.
const isBuilt = Boolean(process.env.PRESCALE_BUILT);
if (!isBuilt) pnpm('install', '--frozen-lockfile', '--prod=false', `--loglevel=${loglevel}`);
for (const command of TASKS[task]) if (!isBuilt || command !== BUILD) pnpm('exec', ...command);
