import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { inject } from 'vitest';
import { readManifest, ROOT } from '../../scripts/workspace.mjs';

const { version, packageManager, devDependencies } = readManifest(ROOT);

/** The arguments of `npx` that start the workspace's pnpm. */
export const PNPM = ['--yes', packageManager];
/** A tool at the version that the workspace has, as `npm install` takes it. */
export const tool = (name: string) => `${name}@${devDependencies[name]}`;
export const umbrellaTarball = () => join(inject('scratch'), `prescale-${version}.tgz`);
export const scopedTarball = (name: string) => join(inject('scratch'), 'scoped', `prescale-${name}-${version}.tgz`);

/** Ours, less what npm, pnpm, git and vitest have added: through that, a project could find the checkout's modules. */
function usersEnvironment() {
  const isAdded = (name: string) =>
    /^(npm_|pnpm_|VITEST|GIT_|NODE_(PATH|ENV|OPTIONS)$)/i.test(name) &&
    !/registry|proxy|cafile|cache|userconfig/i.test(name);
  const folders = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isAdded(name))),
    PATH: folders.join(delimiter),
    NO_COLOR: '1',
  };
}

/** Gives what a command printed, or fails with that. */
export async function runIn(cwd: string, command: string, ...args: string[]) {
  try {
    return await promisify(execFile)(command, args, { cwd, env: usersEnvironment(), maxBuffer: 2 ** 26 });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** An empty project outside the checkout. `prefix` is what its imports of ours begin with. */
export function createProject(prefix: '@prescale/' | 'prescale/') {
  const folder = mkdtempSync(join(inject('scratch'), 'project-'));
  const path = (...parts: string[]) => join(folder, ...parts);
  const run = (command: string, ...args: string[]) => runIn(folder, command, ...args);
  function write(name: string, text: string) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  }
  write('package.json', '{ "private": true, "type": "module" }');
  return {
    prefix,
    path,
    run,
    write,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    bin: (name: string, ...args: string[]) => run(path('node_modules/.bin', name), ...args),
    /** Copies a file from beside this one, with its imports as this project writes them. */
    add(name: string) {
      const text = readFileSync(new URL(name, import.meta.url), 'utf8');
      write(name, text.replaceAll("from '@prescale/", `from '${prefix}`));
    },
  };
}
export type Project = ReturnType<typeof createProject>;

/** The URL of a new repository whose one commit is the working tree, since npm installs only what is committed. */
export async function commitWorkingTree() {
  const folder = mkdtempSync(join(inject('scratch'), 'repository-'));
  const { stdout } = await runIn(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  const git = (...args: string[]) => runIn(folder, 'git', ...settings.flatMap((one) => ['-c', one]), ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-verify', '--message', 'The working tree');
  return `git+${pathToFileURL(folder)}`;
}
