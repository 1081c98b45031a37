import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

export const isModulePath = (name: string): boolean => /^\.\.?([\\/]|$)/.test(name) || isAbsolute(name);

/** The package that a module's name starts with, if it is the name of one. */
export const packageOf = (name: string): string | undefined => /^(@\w[\w.-]*\/)?\w[\w.-]*(?=\/|$)/.exec(name)?.[0];

/** The URL of a module's file. A path starts from `folder`. A package is looked for from there, and then beside ours. */
export async function findModule(name: string, folder: string): Promise<string | undefined> {
  const here = pathToFileURL(join(resolve(folder), '/')).href;
  if (!isModulePath(name)) return (await imported(name, here)) ?? (await imported(name, import.meta.url));
  const path = resolve(folder, name);
  // Node reads the `exports` of a package in a folder only when that package asks for itself.
  const ownName = attempt(() => nameOfPackageIn(path));
  return (ownName && (await imported(ownName, pathToFileURL(join(path, '/')).href))) || required(path, here);
}

/** What `import` would load, or else `require`, which is all that some packages answer to. */
async function imported(name: string, from: string): Promise<string | undefined> {
  const url = await import('import-meta-resolve').then(({ resolve }) => attempt(() => resolve(name, from)));
  return url?.startsWith('file:') && isFile(new URL(url)) ? url : required(name, from);
}

function required(name: string, from: string): string | undefined {
  const file = attempt(() => createRequire(from).resolve(name));
  // One of Node's own modules resolves to its bare name.
  return file && isAbsolute(file) ? pathToFileURL(file).href : undefined;
}

function nameOfPackageIn(folder: string): string | undefined {
  const { name, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, string>;
  return exports && name;
}

const isFile = (url: URL): boolean => existsSync(url) && statSync(url).isFile();

function attempt<Found>(find: () => Found): Found | undefined {
  try {
    return find();
  } catch {
    return undefined;
  }
}
