import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { PACKAGES, readManifest, ROOT } from '../../scripts/workspace.mjs';
import { createProject, runIn, scopedTarball, umbrellaTarball } from './project.fixture.js';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const lint = (name: string, ...args: string[]) => runIn(ROOT, join(ROOT, 'node_modules/.bin', name), ...args);

describe.each([...PACKAGES, 'umbrella'])('the tarball of %s', (name) => {
  const tarball = name === 'umbrella' ? umbrellaTarball() : scopedTarball(name);
  const project = createProject('prescale/');
  const folder = project.path('package');
  beforeAll(async () => void (await project.run('tar', '-xzf', tarball)));

  it('passes publint', async () => {
    expect((await lint('publint', tarball, '--strict')).stdout).toContain('All good');
  });

  it('passes attw', async () => {
    const { stdout } = await lint(
      'attw',
      tarball,
      '--profile',
      'esm-only',
      '--no-definitely-typed',
      '--format',
      'json',
    );
    expect(Boolean(JSON.parse(stdout).analysis.types)).toBe(name !== 'cli');
  });

  it('has the licence and a README', () => {
    expect(read(folder, 'LICENSE')).toBe(read(ROOT, 'LICENSE'));
    expect(read(folder, 'README.md')).toContain(readManifest(folder).name);
  });

  it('holds whatever its README and its manual link to', () => {
    const inDocs = name === 'umbrella' ? readdirSync(join(folder, 'docs'), { recursive: true, encoding: 'utf8' }) : [];
    const manual = inDocs.map((page) => `docs/${page}`);
    // A contributor has the checkout.
    const pages = ['README.md', ...manual].filter((page) => page.endsWith('.md') && page !== 'docs/contributing.md');
    const broken = pages.flatMap((page) =>
      [...read(folder, page).matchAll(/\]\((?!\w+:)([^)#\s]+)/g)]
        .filter(([, target]) => !existsSync(join(folder, dirname(page), target)))
        .map(([, target]) => `${page}: ${target}`),
    );
    expect(broken).toEqual([]);
  });

  it('wants our other packages at exactly its own version, as they share an internal entry', () => {
    const { version, dependencies, peerDependencies } = readManifest(folder);
    const ours = Object.entries({ ...dependencies, ...peerDependencies }).filter(([one]) =>
      one.startsWith('@prescale/'),
    );
    expect(ours.filter(([, range]) => range !== version)).toEqual([]);
  });

  it('has a map for each module, which holds its sources or else names those of the checkout', () => {
    const dist = join(folder, 'dist');
    const modules = readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
    expect(modules).not.toEqual([]);
    for (const file of modules) {
      const url = /\/\/# sourceMappingURL=(.+)\s*$/.exec(read(dist, file))?.[1];
      const { sources, sourcesContent } = JSON.parse(read(dist, dirname(file), url ?? `no map for ${file}`));
      const isFound = (source: string, index: number) =>
        ['core', 'predictors'].includes(name)
          ? existsSync(join(ROOT, 'packages', name, 'dist', source))
          : Boolean(sourcesContent[index]);
      expect(sources.filter((source, index) => !isFound(source, index))).toEqual([]);
      expect(sources.filter((source) => source.includes(ROOT))).toEqual([]);
    }
  });
});
