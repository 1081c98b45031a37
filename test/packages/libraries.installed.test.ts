import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { LIBRARIES, manifestOf } from '../../scripts/workspace.mjs';
import { adviceWithout, itImportsQuietly, optionalPeersOf } from './guest.fixture.js';
import { createProject, scopedTarball } from './project.fixture.js';

const MOST_BYTES = 1_000_000;
/** Its install script downloads a binary from outside the registry. */
const NATIVE = '@tensorflow/tfjs-node-gpu';

const bytesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);

describe('the libraries alone, installed by npm from tarballs', () => {
  const project = createProject('@prescale/');
  beforeAll(async () => void (await project.run('npm', 'install', ...LIBRARIES.map(scopedTarball))));

  it('bring only rxjs with them', () => {
    const installed = readdirSync(project.path('node_modules')).filter((name) => !name.startsWith('.'));
    expect(installed).toEqual(['@prescale', 'rxjs', 'tslib']);
  });

  it('keep core and predictors under 1 MB', () => {
    const [core, predictors] = ['core', 'predictors'].map((name) =>
      bytesIn(project.path('node_modules/@prescale', name)),
    );
    console.log(`core is ${core} bytes and predictors ${predictors}, together ${core + predictors}`);
    expect(core + predictors).toBeLessThan(MOST_BYTES);
  });

  const advised = new Set<string>();
  it.each(LIBRARIES.map(manifestOf).flatMap(optionalPeersOf))('say how to install %s', async (peer) => {
    const advice = await adviceWithout(project, peer);
    if (peer !== NATIVE) for (const one of advice) advised.add(one);
  });

  describe('once that advice is taken', () => {
    // npm refuses a version that is outside a peer's range.
    beforeAll(async () => void (await project.run('npm', 'install', '--ignore-scripts', ...advised)));

    itImportsQuietly(project);

    it('train in a child process', async () => {
      project.add('probes/train.mjs');
      expect((await project.run('node', 'probes/train.mjs')).stdout).toBe('wasm\n');
    });
  });
});
