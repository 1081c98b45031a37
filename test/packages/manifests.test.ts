import { describe, expect, it } from 'vitest';
import { LIBRARIES, manifestOf, PACKAGES, publicEntries, readManifest, ROOT } from '../../scripts/workspace.mjs';

const umbrella = readManifest(ROOT);
const merged = (names: string[], field: string) => Object.assign({}, ...names.map((name) => manifestOf(name)[field]));
const without = (ranges: object, ...others: object[]) =>
  Object.fromEntries(
    Object.entries(ranges).filter(([name]) => !name.startsWith('@prescale/') && !others.some((one) => name in one)),
  );

describe("the umbrella's manifest", () => {
  it.each(PACKAGES)('has the version, the licence and the engines of %s', (name) => {
    const { version, license, engines } = umbrella;
    expect(manifestOf(name)).toMatchObject({ version, license, engines });
  });

  it('exports every public entry, and no other', () => {
    const entries = publicEntries().map(({ name }) => [
      `./${name}`,
      { types: `./dist/${name}.d.ts`, default: `./dist/${name}.js` },
    ]);
    const modules = Object.entries(umbrella.exports).filter(([path]) => !path.endsWith('.json'));
    expect(Object.fromEntries(modules)).toEqual(Object.fromEntries(entries));
  });

  it("repeats the packages' dependencies and peers, or else the build would bundle them", () => {
    const { dependencies, peerDependencies, peerDependenciesMeta } = umbrella;
    expect(dependencies).toEqual(without(merged(PACKAGES, 'dependencies'), merged(['core'], 'peerDependencies')));
    expect(peerDependencies).toEqual(without(merged(LIBRARIES, 'peerDependencies'), dependencies));
    expect(peerDependenciesMeta).toEqual(without(merged(LIBRARIES, 'peerDependenciesMeta'), dependencies));
  });

  it('pins what builds it, as an install from git reads no lockfile', () => {
    const tools = umbrella.devDependencies;
    expect(tools).toMatchObject(manifestOf('cli').devDependencies);
    for (const name of ['tsup', 'typescript', '@types/node', 'esbuild', 'uplot'])
      expect(tools[name]).toMatch(/^[\d.]+$/);
  });

  it('has no workspace: range, at which npm stops', () => {
    expect(JSON.stringify(umbrella)).not.toContain('workspace:');
  });
});
