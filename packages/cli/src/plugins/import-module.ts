import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PrescaleError, toPrescaleError } from '@prescale/core';
import { findModule, isModulePath, packageOf } from './find-module.js';

export interface Imported {
  readonly url: string;
  readonly exported: Readonly<Record<string, unknown>>;
}

/** How often each module has failed. Node remembers a failure by the URL, so a reload has to ask for another. */
const failures = new Map<string, number>();

/** Finds a module and runs it. The message of an error goes on from "NAME, which". */
export async function importModule(name: string, folder: string): Promise<Imported> {
  const url = await findModule(name, folder);
  if (url === undefined) throw new PrescaleError('missing-dependency', whyNotFound(name, folder));
  const failed = failures.get(url) ?? 0;
  try {
    return { url, exported: (await import(failed ? `${url}?failed=${failed}` : url)) as Imported['exported'] };
  } catch (thrown) {
    failures.set(url, failed + 1);
    throw new PrescaleError('invalid-input', whyNotLoaded(thrown, fileURLToPath(url)));
  }
}

function whyNotFound(name: string, folder: string): string {
  if (isModulePath(name)) return whyNoModuleAt(resolve(folder, name));
  if (existsSync(resolve(folder, name))) return `is not an installed package. For the path, write ./${name}`;
  const wanted = packageOf(name);
  if (wanted === undefined) return 'is neither the name of a package nor a path that starts with ./, ../ or /';
  const places = createRequire(join(resolve(folder), '/')).resolve.paths(wanted) ?? [];
  return places.some((place) => existsSync(join(place, wanted)))
    ? `is not a module that the installed package ${wanted} exports. Check the name, and that the package is built`
    : `is not installed. In ${resolve(folder)}, ${howToInstall(wanted)}`;
}

function whyNoModuleAt(path: string): string {
  if (existsSync(join(path, 'package.json'))) return 'is a package without the file that it exports. Build it first';
  return `is no module: there is none at ${path}. If it is written in TypeScript, compile it first`;
}

/** Ours are on no registry, where a package of the same name would be a stranger's. */
function howToInstall(name: string): string {
  return /^(@prescale\/|prescale$)/.test(name)
    ? `install the tarball of ${name}, as docs/guides/installing.md describes`
    : `run: npm install ${name}`;
}

function whyNotLoaded(thrown: unknown, file: string): string {
  const { message } = toPrescaleError(thrown);
  const lacked = packageOf(/^Cannot find (?:package|module) '([^':]+)'/.exec(message)?.[1] ?? '');
  if (lacked) {
    const viaUmbrella = lacked.startsWith('@prescale/') ? `. With the umbrella, it can import ${lacked.slice(1)}` : '';
    return `needs a package that is not installed. Beside it, ${howToInstall(lacked)}${viaUmbrella}`;
  }
  if (/^Unknown file extension "\.[cm]?ts"/.test(message)) return 'is TypeScript. Compile it, and name the JavaScript';
  return `failed as it loaded: ${message.split('\n', 1)[0]!.replace(/\.$/, '')}. To see where, run: node ${file}`;
}
