import { beforeAll, describe } from 'vitest';
import { PACKAGES } from '../../scripts/workspace.mjs';
import { createProject, scopedTarball } from './project.fixture.js';
import { itServesEveryUse, USERS_TOOLS } from './uses.fixture.js';

describe('the scoped packages, installed by npm from tarballs', () => {
  const project = createProject('@prescale/');
  beforeAll(async () => void (await project.run('npm', 'install', ...PACKAGES.map(scopedTarball), ...USERS_TOOLS)));

  itServesEveryUse(project, '@prescale/cli');
});
