// Packs the umbrella into a folder, by default tarballs/, and the scoped packages into scoped/ within it. It needs a
// build, and pnpm on PATH: npm would leave `workspace:` in the manifests.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { PACKAGES, ROOT } from './workspace.mjs';

const folder = resolve(ROOT, process.argv[2] ?? 'tarballs');

function pack(cwd, destination) {
  const output = execFileSync('pnpm', ['pack', '--pack-destination', destination], {
    cwd,
    encoding: 'utf8',
    shell: process.platform === 'win32',
  });
  console.log(output.trimEnd().split('\n').at(-1));
}

for (const name of PACKAGES) pack(join(ROOT, 'packages', name), join(folder, 'scoped'));
pack(ROOT, folder);
