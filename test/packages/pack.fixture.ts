import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { ROOT } from '../../scripts/workspace.mjs';

/** Packs the tarballs once, into a folder that also holds every project of the run. */
export default function setUp({ provide }: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), 'prescale-install-'));
  const remove = () => rmSync(scratch, { recursive: true, force: true });
  try {
    execFileSync(process.execPath, [join(ROOT, 'scripts/tarballs.mjs'), scratch]);
  } catch (error) {
    remove();
    throw error;
  }
  provide('scratch', scratch);
  return remove;
}
