import { cpSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { readManifest, ROOT } from '../../scripts/workspace.mjs';
import { adviceWithout, itImportsQuietly, optionalPeersOf } from './guest.fixture.js';
import { commitWorkingTree, createProject } from './project.fixture.js';
import { itServesEveryUse, USERS_TOOLS } from './uses.fixture.js';

describe('the umbrella, installed by npm from git', () => {
  const project = createProject('prescale/');
  beforeAll(async () => void (await project.run('npm', 'install', await commitWorkingTree(), ...USERS_TOOLS)));

  itServesEveryUse(project, 'prescale');
  itImportsQuietly(project);
  it.each(optionalPeersOf(readManifest(ROOT)))('says how to install %s', (peer) => adviceWithout(project, peer));

  it('ships examples whose tests pass once they are copied', async () => {
    cpSync(project.path('node_modules/prescale/dist/examples'), project.path('examples'), { recursive: true });
    project.write('examples/vitest.config.js', 'export default { test: { testTimeout: 120_000 } };');
    expect((await project.bin('vitest', 'run', '--root', 'examples')).stdout).toMatch(/Test Files +3 passed \(3\)/);
  });
});
