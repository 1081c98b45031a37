import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { ROOT } from '../../scripts/workspace.mjs';

/** Packs the tarballs once, into a folder that also holds every project of the run. */
export default async function setUp({ provide }: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), 'prescale-install-'));
  // It holds so many files that to remove them in one blocking call would make vitest give up on its workers.
  const remove = () => rm(scratch, { recursive: true, force: true });
  try {
    execFileSync(process.execPath, [join(ROOT, 'scripts/tarballs.mjs'), scratch]);
  } catch (error) {
    await remove();
    throw error;
  }
  provide('scratch', scratch);
  return remove;
}
