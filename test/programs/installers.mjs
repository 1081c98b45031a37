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

function fromDebian(packages, folder, { withDependencies }) {
  if (!findProgram('apt-get') || !findProgram('dpkg')) throw new Error('that needs apt-get and dpkg');
  const downloads = mkdtempSync(join(tmpdir(), 'prescale-debs-'));
  try {
    withPackageLists(downloads, (apt) => {
      apt('download', ...new Set([...packages, ...(withDependencies ? lacking(packages, apt) : [])]));
    });
    for (const file of readdirSync(downloads).filter((name) => name.endsWith('.deb'))) {
      run('dpkg', ['-x', file, folder], downloads);
    }
  } finally {
    rmSync(downloads, { recursive: true, force: true });
  }
}

/** What an installation of `packages` would add to this machine. */
function lacking(packages, apt) {
  const plan = apt('--simulate', '--no-install-recommends', 'install', ...packages);
  return [...plan.matchAll(/^Inst (\S+)/gm)].map(([, name]) => name);
}

function withPackageLists(cwd, work) {
  try {
    work((...args) => run('apt-get', args, cwd));
  } catch {
    // The system's package lists are absent or old. Lists of our own need no root, and leave those as they are.
    mkdirSync(join(cwd, 'lists', 'partial'), { recursive: true });
    const ownLists = ['-o', `Dir::State::Lists=${join(cwd, 'lists')}`, '-o', `Dir::Cache=${cwd}`];
    run('apt-get', [...ownLists, 'update'], cwd);
    work((...args) => run('apt-get', [...ownLists, ...args], cwd));
  }
}

function run(command, args, cwd) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    encoding: 'utf8',
    timeout: LONGEST_STEP_MS,
  });
  if (status !== 0) throw new Error(`${command} failed: ${error?.message ?? stderr.trim().split('\n').at(-1)}`);
  return stdout;
}
