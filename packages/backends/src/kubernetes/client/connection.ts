import { type ClientRequest, type OutgoingHttpHeaders, Agent as PlainAgent } from 'node:http';
import { type AgentOptions, type RequestOptions, Agent as SecureAgent } from 'node:https';
import { PrescaleError, SECOND_MS } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { unlessAborted } from '../../shared/unless-aborted.js';
import type { KubeConfigLike } from './options.js';

/** A way to the API server, signed in. */
export interface Connection {
  /** The value of the header, if there is one. */
  readonly authorization?: string;
  /** An agent for the client, which shows `inspect` each request. The client has no other hook below its own. */
  agent(inspect: (request: ClientRequest) => void): PlainAgent;
}

type Pool = PlainAgent & { options: AgentOptions; addRequest(request: ClientRequest, options: object): void };

// An idle connection does not keep the process alive, and is closed before a load balancer would drop it unseen.
const KEPT_ALIVE = { keepAlive: true, timeout: 25 * SECOND_MS, maxFreeSockets: 32 };

const pools = new Map<string, PlainAgent>();
/** Requests that come together share one look-up, which may start a credential plugin. */
const lookUps = new WeakMap<KubeConfigLike, Promise<RequestOptions>>();

/** The URL of the API, with no slash at its end. A gateway to several clusters puts a path in it. */
export function serverOf(config: KubeConfigLike): string {
  const server = config.getCurrentCluster()?.server ?? '';
  if (/^https?:\/\//.test(server) && URL.canParse(server)) return server.replace(/\/+$/, '');
  throw new PrescaleError('invalid-options', 'The kubeconfig needs a current-context whose cluster has a server URL');
}

/** Connections are kept, and shared by all who name the same `pool`. */
export async function connect(config: KubeConfigLike, pool: string, signal: AbortSignal): Promise<Connection> {
  const url = new URL(serverOf(config));
  const { agent: given, auth, headers: others, ...settings } = await credentialsOf(config, url, signal);
  const basic = auth && { Authorization: `Basic ${Buffer.from(auth).toString('base64')}` };
  const headers = Object.entries({ 'User-Agent': 'prescale', ...basic, ...(others as OutgoingHttpHeaders) })
    // The client leaves a token file's line break in.
    .map(([name, value]) => [name, Array.isArray(value) ? value : String(value).trim()] as const);
  const agent = poolFor(url, pool, given as Pool | undefined);
  // An agent keeps connections with different certificates apart, so a renewed one is used at once.
  const own = Object.entries((given as Pool | undefined)?.options ?? {}).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  const tls = { ...settings, ...(agent !== given && Object.fromEntries(own)) };

  return {
    authorization: headers.findLast(([name]) => /^authorization$/i.test(name))?.[1].toString(),
    agent(inspect) {
      const addRequest: Pool['addRequest'] = (request, options) => {
        for (const [name, value] of headers) request.setHeader(name, value);
        // The client would follow a redirect, and take the credentials along.
        request.prependOnceListener('response', (response) => delete response.headers.location);
        inspect(request);
        agent.addRequest(request, { ...options, ...tls });
      };
      return Object.create(agent, { addRequest: { value: addRequest } }) as PlainAgent;
    },
  };
}

/** The client makes a new agent for each request. A proxy's, or one that a host has set up itself, is used as it is. */
function poolFor({ protocol }: URL, name: string, given: Pool | undefined): Pool {
  const Agent: typeof PlainAgent = protocol === 'https:' ? SecureAgent : PlainAgent;
  if (given && (Object.getPrototypeOf(given) !== Agent.prototype || given.options.keepAlive)) return given;
  const key = `${name} ${protocol}`;
  if (!pools.has(key)) pools.set(key, new Agent(KEPT_ALIVE));
  return pools.get(key) as Pool;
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
