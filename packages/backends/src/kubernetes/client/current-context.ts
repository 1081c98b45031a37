import { readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import type { Cluster, KubeConfig, User } from '@kubernetes/client-node';
import { PrescaleError } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import type { Extras } from './kubeconfig-file.js';
import { proxyFor } from './proxy.js';

interface Plugin {
  readonly apiVersion?: string;
  readonly provideClusterInfo?: boolean;
  readonly env?: readonly object[] | null;
}

/** Narrows a kubeconfig to its current context, and has the client connect to that as kubectl would. */
export function useCurrentContext(config: KubeConfig, env: NodeJS.ProcessEnv): void {
  const given: (Cluster & Extras) | null = config.getCurrentCluster();
  if (!given || !URL.canParse(given.server)) return;
  // The client refuses plain HTTP, such as `kubectl proxy` serves, without this flag. kubectl sends it no credentials.
  const isPlain = given.server.startsWith('http:') && !given.skipTLSVerify;
  const proxyUrl = given.proxyUrl || proxyFor(new URL(given.server), env);
  // With no user at all, the client would ignore the cluster's certificate authority.
  const user: User & Extras = (!isPlain && config.getCurrentUser()) || { name: 'anonymous' };
  const plugin = user.exec as Plugin | undefined;
  const exec = plugin && { ...plugin, env: [...(plugin.env ?? []), execInfo(plugin, given)] };
  config.loadFromClusterAndUser({ ...given, proxyUrl, ...(isPlain && { skipTLSVerify: true }) }, { ...user, exec });

  const apply = config.applyToHTTPSOptions.bind(config);
  config.applyToHTTPSOptions = async (options: RequestOptions) => {
    await apply(options);
    Object.assign((options.headers ??= {}), user.headers);
  };
}

function execInfo({ apiVersion, provideClusterInfo }: Plugin, given: Cluster & Extras) {
  const cluster = provideClusterInfo && {
    server: given.server,
    'tls-server-name': given.tlsServerName,
    'insecure-skip-tls-verify': given.skipTLSVerify || undefined,
    'certificate-authority-data': given.caFile ? authorityIn(given.caFile) : given.caData,
    'proxy-url': given.proxyUrl,
    config: given.pluginConfig,
  };
  const spec = { interactive: false, ...(cluster && { cluster }) };
  return { name: 'KUBERNETES_EXEC_INFO', value: JSON.stringify({ apiVersion, kind: 'ExecCredential', spec }) };
}

function authorityIn(file: string): string {
  try {
    return readFileSync(file, 'base64');
  } catch (error) {
    throw new PrescaleError('invalid-input', `${file} could not be read (${systemCode(error)})`);
  }
}
