import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './catalog.mjs';

const LONGEST_STEP_MS = 10 * 60_000;

/** Each puts packages into an empty folder, needs no root and starts no service, or throws to say why it cannot. */
export const INSTALLERS = { 'conda-forge': fromCondaForge, debian: fromDebian };

function fromCondaForge(packages, folder) {
  const client = ['micromamba', 'mamba', 'conda'].map(findProgram).find(Boolean);
  if (!client) throw new Error('that needs micromamba, mamba or conda on PATH');
  run(client, ['create', '--yes', '--quiet', '--override-channels', '-c', 'conda-forge', '-p', folder, ...packages]);
}

function fromDebian(packages, folder) {
  if (!findProgram('apt-get') || !findProgram('dpkg')) throw new Error('that needs apt-get and dpkg');
  const downloads = mkdtempSync(join(tmpdir(), 'prescale-debs-'));
  try {
    download(packages, downloads);
    for (const file of readdirSync(downloads).filter((name) => name.endsWith('.deb'))) {
      run('dpkg', ['-x', file, folder], downloads);
    }
  } finally {
    rmSync(downloads, { recursive: true, force: true });
  }
}

function download(packages, cwd) {
  try {
    run('apt-get', ['download', ...packages], cwd);
  } catch {
    // The system's package lists are absent or old. Lists of our own need no root, and leave those as they are.
    mkdirSync(join(cwd, 'lists', 'partial'), { recursive: true });
    const ownLists = ['-o', `Dir::State::Lists=${join(cwd, 'lists')}`, '-o', `Dir::Cache=${cwd}`];
    run('apt-get', [...ownLists, 'update'], cwd);
    run('apt-get', [...ownLists, 'download', ...packages], cwd);
  }
}

function run(command, args, cwd) {
  const { status, stderr, error } = spawnSync(command, args, { cwd, encoding: 'utf8', timeout: LONGEST_STEP_MS });
  if (status !== 0) throw new Error(`${command} failed: ${error?.message ?? stderr.trim().split('\n').at(-1)}`);
}
