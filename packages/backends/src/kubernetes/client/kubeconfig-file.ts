import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { PrescaleError } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { loadLibrary } from './library.js';

/** What the client does not read of a kubeconfig. */
interface Raw {
  clusters?: { name: string; cluster?: { extensions?: { name: string; extension: unknown }[] } }[];
  users?: { name: string; user?: RawUser }[];
}

interface RawUser {
  tokenFile?: string;
  exec?: { command?: string };
  'as-groups'?: string[];
  'as-uid'?: string;
  'as-user-extra'?: Record<string, string[]>;
}

/** What kubectl reads of an entry, beside the client's own fields. */
export interface Extras {
  /** Of a user: the headers of an impersonation, but for the user's name. */
  readonly headers?: Readonly<Record<string, string | string[]>>;
  /** Of a cluster: what it tells a credential plugin. */
  readonly pluginConfig?: unknown;
}

/** One file, with its paths taken from its own folder. */
export async function readKubeConfigFile(file: string): Promise<KubeConfig> {
  const { KubeConfig, loadYaml } = await loadLibrary();
  const config = new KubeConfig();
  const folder = resolve(dirname(file));
  try {
    const text = readFileSync(file, 'utf8');
    // The client refuses a file with nothing in it.
    if (!/^[ \t]*[^#\s]/m.test(text)) return config;
    // kubectl minds only the entries that it uses.
    config.loadFromString(text, { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(folder);
    const raw = loadYaml<Raw>(text);
    config.users = config.users.map((user) => {
      const given = raw.users?.find(({ name }) => name === user.name)?.user ?? {};
      return { ...user, ...credentialsOf(given, folder), headers: impersonationOf(given) };
    });
    config.clusters = config.clusters.map((cluster) => {
      const { extensions } = raw.clusters?.find(({ name }) => name === cluster.name)?.cluster ?? {};
      const pluginConfig = extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension;
      return { ...cluster, pluginConfig };
    });
    return config;
  } catch (error) {
    // The parser's message quotes the lines around the fault, which may hold a key.
    const line = (error as { mark?: { line: number } }).mark?.line;
    const why = line === undefined ? (systemCode(error) ?? 'not a kubeconfig') : `bad YAML at line ${line + 1}`;
    throw new PrescaleError('invalid-input', `${file} could not be read (${why})`);
  }
}

function credentialsOf({ tokenFile, exec }: RawUser, folder: string): object {
  // In this form the client reads the file again each minute.
  const fromFile = tokenFile && { name: 'tokenFile', config: { tokenFile: resolve(folder, tokenFile) } };
  if (fromFile) return { token: undefined, exec: undefined, authProvider: fromFile };
  // A bare name is looked up in PATH.
  if (!exec?.command || exec.command === basename(exec.command)) return {};
  return { exec: { ...exec, command: resolve(folder, exec.command) } };
}

function impersonationOf({ 'as-groups': groups, 'as-uid': uid, 'as-user-extra': extra }: RawUser): Extras['headers'] {
  const extras = Object.entries(extra ?? {}).map(
    ([key, all]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, all] as const,
  );
  return {
    ...(groups && { 'Impersonate-Group': groups }),
    ...(uid && { 'Impersonate-Uid': uid }),
    ...Object.fromEntries(extras),
  };
}
