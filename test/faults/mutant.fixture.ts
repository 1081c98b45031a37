import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

const CORE = fileURLToPath(new URL('../../packages/core', import.meta.url));

/** A copy of core's source, with one piece of one file replaced. */
export function coreWith(file, guard, replacement) {
  const folder = mkdtempSync(join(tmpdir(), 'prescale-mutant-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(join(CORE, 'src'), join(folder, 'src'), { recursive: true });
  symlinkSync(join(CORE, 'node_modules'), join(folder, 'node_modules'));
  const path = join(folder, 'src', file);
  expect(readFileSync(path, 'utf8')).toContain(guard);
  writeFileSync(path, readFileSync(path, 'utf8').replace(guard, replacement));
  return import(join(folder, 'src', 'index.ts'));
}
