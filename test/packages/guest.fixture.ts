import { expect, it } from 'vitest';
import { publicEntries } from '../../scripts/workspace.mjs';
import type { Project } from './project.fixture.js';

const OURS_OR_RXJS = /^(prescale|@prescale\/\w+|rxjs)$/;

export const optionalPeersOf = ({ peerDependenciesMeta = {} }) => Object.keys(peerDependenciesMeta);

/** Gives the packages in the command that a user is told to run, wherever `peer` is needed and absent. */
export async function adviceWithout(project: Project, peer: string): Promise<string[]> {
  project.add('probes/missing-peer.mjs');
  const failures = JSON.parse((await project.run('node', 'probes/missing-peer.mjs', peer)).stdout);
  const advice = { code: 'missing-dependency', message: expect.stringMatching(`Run: npm install (.+ )?${peer}@\\d`) };
  for (const failure of failures) expect(failure).toEqual(advice);
  return failures[0].message.split('npm install ')[1].split(' ');
}

/** The project must have Prometheus' client. The import of a client that it lacks fails, so that shows too. */
export function itImportsQuietly(project: Project) {
  async function effectsOf(specifier: string) {
    project.add('probes/import.mjs');
    const { stdout, stderr } = await project.run('node', 'probes/import.mjs', specifier);
    const { loaded, ...effects } = JSON.parse(stdout);
    return { clients: loaded.filter((name) => !OURS_OR_RXJS.test(name)), ...effects, stderr };
  }

  it.each(publicEntries())('imports $name without loading a client or starting anything', async ({ name }) => {
    expect(await effectsOf(project.prefix + name)).toEqual({ clients: [], started: [], changed: [], stderr: '' });
  });

  it('would notice an import that did', async () => {
    const lines = ["import 'prometheus-query';", 'setInterval(() => {}, 1000).unref();', 'globalThis.mark = 1;'];
    project.write('loud.js', lines.join('\n'));
    expect(await effectsOf('../loud.js')).toMatchObject({
      clients: expect.arrayContaining(['prometheus-query']),
      started: expect.arrayContaining(['Timeout']),
      changed: expect.arrayContaining(['mark']),
    });
  });
}
