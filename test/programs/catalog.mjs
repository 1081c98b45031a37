import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/**
 * The real programs that the tests run. To add one, add a bundle: `from` names an installer in installers.mjs.
 * Each bundle has a folder of its own in the cache, named after its packages, so a changed list installs afresh.
 */
export const BUNDLES = [
  {
    from: 'conda-forge',
    packages: ['etcd', 'kubernetes-server', 'kubernetes-client'],
    programs: ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubectl'],
  },
  // The build on conda-forge has no promtool.
  { from: 'debian', packages: ['prometheus'], programs: ['prometheus', 'promtool'] },
  { from: 'conda-forge', packages: ['openssl'], programs: ['openssl'] },
  { from: 'conda-forge', packages: ['kubernetes-helm'], programs: ['helm'] },
  { from: 'conda-forge', packages: ['redis-server'], programs: ['redis-server', 'redis-cli'] },
  // Its server needs Flask, which the package leaves optional.
  { from: 'conda-forge', packages: ['moto', 'flask', 'flask-cors'], programs: ['moto_server'] },
  // `withDependencies` adds what the machine lacks to the bundle's folder.
  { from: 'debian', packages: ['celery', 'python3-redis'], withDependencies: true, programs: ['celery'] },
  {
    from: 'debian',
    packages: ['rabbitmq-server', 'erlang-base'],
    withDependencies: true,
    programs: ['rabbitmq-server'],
  },
  // With fonts of its own, so that a page is laid out alike on every machine.
  {
    from: 'debian',
    packages: ['chromium-headless-shell', 'fonts-inter', 'fonts-dejavu-core'],
    withDependencies: true,
    programs: ['chromium-headless-shell'],
  },
];

/** Where programs are installed: outside the checkout, so that every clone shares one download. */
export function cacheFolder() {
  const { PRESCALE_TEST_PROGRAMS, XDG_CACHE_HOME } = process.env;
  return PRESCALE_TEST_PROGRAMS || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'prescale', 'programs');
}

export function folderOf({ from, packages }) {
  return join(cacheFolder(), [from, ...packages].join('_'));
}

/** The path of a program in the cache or else on `PATH`, or `undefined`. */
export function findProgram(name) {
  const cached = BUNDLES.filter(({ programs }) => programs.includes(name))
    .map(folderOf)
    .flatMap((folder) => [join(folder, 'bin'), join(folder, 'usr', 'bin'), join(folder, 'usr', 'sbin')]);
  const onPath = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return [...cached, ...onPath].map((folder) => join(folder, name)).find(isExecutable);
}

/** Says which of `names` are absent and how to get them, or gives `undefined` if all are here. */
export function describeAbsent(names) {
  const absent = names.filter((name) => !findProgram(name));
  if (absent.length === 0) return undefined;
  const origins = BUNDLES.filter(({ programs }) => programs.some((name) => absent.includes(name))).map(
    ({ from, packages }) => `${packages.join(', ')} from ${from}`,
  );
  return (
    `${absent.join(', ')} not found. Put them on PATH, or run \`node test/programs/install.mjs\`, ` +
    `which installs ${origins.join(' and ')}`
  );
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
