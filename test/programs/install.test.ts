import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { describeAbsent } from './catalog.mjs';
import { createScope } from './process.fixture.js';

afterEach(() => vi.unstubAllEnvs());

function emptyMachine() {
  const { folder, stop } = createScope();
  onTestFinished(stop);
  return { PATH: folder, PRESCALE_TEST_PROGRAMS: folder };
}

it('exits 0 on a machine with no package manager, and says what will be skipped', () => {
  const env = emptyMachine();
  const script = fileURLToPath(new URL('install.mjs', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [script], { env, encoding: 'utf8' });

  expect(status).toBe(0);
  expect(stderr).toContain('needs micromamba, mamba or conda');
  expect(stderr).toContain('Tests that need prometheus, promtool will be skipped');
  expect(readdirSync(env.PRESCALE_TEST_PROGRAMS)).toEqual([]);
});

it('tells a skipped test which programs are absent, and how to get them', () => {
  for (const [name, value] of Object.entries(emptyMachine())) vi.stubEnv(name, value);
  expect(describeAbsent(['promtool'])).toMatch(/^promtool not found.*install\.mjs.*prometheus from debian$/);
});
