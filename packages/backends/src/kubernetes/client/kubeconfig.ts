import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { PrescaleError } from '@prescale/core';
import { useCurrentContext } from './current-context.js';
import { readKubeConfigFile } from './kubeconfig-file.js';
import { loadLibrary } from './library.js';

let latest: { readonly source: string; readonly config: Promise<KubeConfig> } | undefined;

/** `loadKubeConfig`, once for the whole process, and again only if it failed or would now read something else. */
export function defaultKubeConfig(env = process.env, home = homedir()): Promise<KubeConfig> {
  const files = filesOf(env, home).map((path) => [path, versionOf(path)]);
  const source = JSON.stringify([files, env.KUBECONFIG, env.KUBERNETES_SERVICE_HOST, env.KUBERNETES_SERVICE_PORT]);
  if (latest?.source === source) return latest.config;
  const config = loadKubeConfig(env, home);
  latest = { source, config };
  config.catch(() => (latest = undefined));
  return config;
}

/**
 * Finds the cluster as kubectl does. The client's own `loadFromDefault` differs in two unsafe ways: among several
 * files the last context wins, and with none it talks to whatever listens on localhost:8080.
 */
export async function loadKubeConfig(env = process.env, home = homedir()): Promise<KubeConfig> {
  const files = filesOf(env, home);
  if (files.length === 0 && env.KUBECONFIG) {
    throw new PrescaleError('invalid-options', 'KUBECONFIG names no file that exists');
  }
  if (files.length === 0 && !env.KUBERNETES_SERVICE_HOST) {
    throw new PrescaleError(
      'invalid-options',
      'No Kubernetes cluster was found. Set KUBECONFIG, create ~/.kube/config, or run in a pod',
    );
  }

  const { KubeConfig } = await loadLibrary();
  const config = new KubeConfig();
  if (files.length === 0) config.loadFromCluster();
  else {
    config.loadFromOptions(merge(await Promise.all(files.map(readKubeConfigFile))));
    useCurrentContext(config, env);
  }
  return config;
}

function filesOf(env: NodeJS.ProcessEnv, home: string): string[] {
  const paths = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : [join(home, '.kube', 'config')];
  return paths.filter((path) => existsSync(path));
}

function versionOf(path: string): unknown {
  const stats = statSync(path, { throwIfNoEntry: false });
  return [stats?.ino, stats?.size, stats?.ctimeMs];
}

// Names are looked up from the front, so the first file to give one wins.
function merge(configs: readonly KubeConfig[]) {
  return {
    clusters: configs.flatMap(({ clusters }) => clusters),
    users: configs.flatMap(({ users }) => users),
    contexts: configs.flatMap(({ contexts }) => contexts),
    currentContext: configs.find(({ currentContext }) => currentContext)?.currentContext,
  };
}
