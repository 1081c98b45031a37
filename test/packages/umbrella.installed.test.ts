import { beforeAll, describe } from 'vitest';
import { createProject, PNPM, tool, umbrellaTarball } from './project.fixture.js';
import { itServesEveryUse, USERS_TOOLS } from './uses.fixture.js';

describe('the umbrella, installed by pnpm from a tarball', () => {
  const project = createProject('prescale/');
  beforeAll(async () => {
    // Without hoisting, a package finds only what it has declared.
    project.write('pnpm-workspace.yaml', 'hoist: false\n');
    await project.run('npx', ...PNPM, 'add', umbrellaTarball(), tool('rxjs'), ...USERS_TOOLS);
  });

  itServesEveryUse(project, 'prescale');
});
