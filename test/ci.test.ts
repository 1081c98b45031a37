import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

// Stands in for npm: it copies the report into place for each run of tests, and fails the task that FAILS names.
const NPM = `#!/usr/bin/env bash
[[ $2 == test* && -f report.json ]] && cp report.json "\${6#*=}"
[[ $2 != $FAILS ]]
`;

function runCi({ statuses = ['passed', 'passed'], fails = 'nothing', lockfile = 'packages: {}' }) {
  const root = mkdtempSync(join(tmpdir(), 'prescale-ci-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync(new URL('../.ci', import.meta.url), join(root, '.ci'), { recursive: true });
  mkdirSync(join(root, 'bin'));
  writeFileSync(join(root, 'bin/npm'), NPM, { mode: 0o755 });
  writeFileSync(join(root, 'pnpm-lock.yaml'), lockfile);
  if (statuses) {
    const assertionResults = statuses.map((status) => ({ status, fullName: 'a test' }));
    writeFileSync(join(root, 'report.json'), JSON.stringify({ testResults: [{ assertionResults }] }));
  }
  const env = { PATH: `${root}/bin:${process.env.PATH}`, FAILS: fails };
  const { status, stdout } = spawnSync('bash', [join(root, '.ci/run')], { env, encoding: 'utf8' });
  return [status, stdout.trimEnd().split('\n').at(-1)];
}

it.each([
  [{}, 0, '4 passed, 0 failed'],
  [{ statuses: ['passed', 'failed'], fails: 'test*' }, 1, '2 passed, 2 failed'],
  [{ statuses: ['passed', 'skipped', 'todo'] }, 1, '2 passed, 4 failed'],
  [{ statuses: null, fails: 'test*' }, 1, '0 passed, 2 failed'],
  ...['build', 'lint', 'typecheck', 'reference', 'test', 'test:install'].map((fails) => [
    { fails },
    1,
    '4 passed, 1 failed',
  ]),
  [{ lockfile: 'tarball: a.tgz' }, 1, '4 passed, 1 failed'],
])('CI with %j exits %i and ends with %s', (situation, status, line) => {
  expect(runCi(situation)).toEqual([status, line]);
});
