import { Agent as PlainAgent } from 'node:http';
import { type AgentOptions, type RequestOptions, Agent as SecureAgent } from 'node:https';
import { PrescaleError, SECOND_MS } from '@prescale/core';
import { systemCode } from '../../shared/failures.js';
import { unlessAborted } from '../../shared/unless-aborted.js';
import type { KubeConfigLike } from './options.js';

// An idle connection does not keep the process alive, and is closed before a load balancer would drop it unseen.
const KEPT_ALIVE = { keepAlive: true, timeout: 25 * SECOND_MS, maxFreeSockets: 32 };

const agents = new Map<string, PlainAgent>();
/** Requests that come together share one look-up, which may start a credential plugin. */
const lookUps = new WeakMap<KubeConfigLike, Promise<RequestOptions>>();

/** The credentials and TLS settings for a request to `url`, and an agent from `pool` that keeps its connections. */
export async function connectionTo(
  url: URL,
  config: KubeConfigLike,
  pool: string,
  signal: AbortSignal,
): Promise<RequestOptions> {
  const options = await credentialsOf(config, url, signal);
  const { agent } = options as { agent?: PlainAgent & { options: AgentOptions } };
  const Agent: typeof PlainAgent = url.protocol === 'https:' ? SecureAgent : PlainAgent;
  // The client makes a new agent for each request. A proxy's, or one that a host has set up itself, is used as it is.
  if (agent && (Object.getPrototypeOf(agent) !== Agent.prototype || agent.options.keepAlive)) return options;

  const key = `${pool} ${url.protocol}`;
  if (!agents.has(key)) agents.set(key, new Agent(KEPT_ALIVE));
  // An agent keeps connections with different certificates apart, so a renewed one is used at once.
  const tls = Object.entries(agent?.options ?? {}).filter(([, value]) => value !== undefined && value !== null);
  return { ...options, ...Object.fromEntries(tls), agent: agents.get(key) };
}

async function credentialsOf(config: KubeConfigLike, url: URL, signal: AbortSignal): Promise<RequestOptions> {
  const lookUp = lookUps.get(config) ?? signIn(config, url);
  lookUps.set(config, lookUp);
  try {
    return await unlessAborted(lookUp, signal);
  } finally {
    if (lookUps.get(config) === lookUp) lookUps.delete(config);
  }
}

async function signIn(config: KubeConfigLike, { origin }: URL): Promise<RequestOptions> {
  const options = { headers: {} };
  await config.applyToHTTPSOptions(options).catch((error: unknown) => {
    // A credential plugin's error holds whatever the plugin printed.
    const why = systemCode(error) ?? 'try kubectl with the same kubeconfig';
    throw new PrescaleError('permission-denied', `The kubeconfig gave no usable credentials for ${origin} (${why})`);
  });
  return options;
}
