import type { IncomingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { type Context, PrescaleError } from '@prescale/core';
import { type ReplyBudget, replyBudget } from '../../shared/bounded-reply.js';
import { retryAfterMs } from '../../shared/failures.js';
import { parseObject } from '../../shared/parse-object.js';
import { exchangeFailure, sendRequest } from '../../shared/send-request.js';
import { connectionTo } from './connection.js';
import type { KubeConfigLike } from './options.js';
import { createTraffic } from './traffic.js';

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** `undefined` unless it is a JSON object. */
  readonly body?: Readonly<Record<string, unknown>>;
}

export interface Request {
  /** `PATCH` is a merge patch. */
  readonly method: 'GET' | 'PATCH' | 'POST' | 'DELETE';
  readonly path: string;
  /** What a `Retry-After` in the answer applies to, such as `pods`. */
  readonly resource: string;
  readonly accept?: string;
  readonly body?: object;
  /** For a page: that of its whole list. */
  readonly budget?: ReplyBudget;
}

/** One request and its answer. */
export type Exchange = (config: KubeConfigLike, request: Request, context: Context) => Promise<Reply>;

/** Anything shorter would turn up in an answer by chance. */
const SHORTEST_SECRET = 6;

/**
 * The client supplies the address, TLS and credentials, and Node sends the request: the client's generated calls know
 * no `/scale` of an arbitrary kind, and take no signal.
 */
export function createTransport(isUrgent: boolean): Exchange {
  const traffic = createTraffic(isUrgent);

  async function exchange(url: URL, config: KubeConfigLike, request: Request, context: Context): Promise<Reply> {
    const { method, budget = replyBudget('Kubernetes') } = request;
    const connection = await connectionTo(url, config, isUrgent ? 'urgent' : 'shared', context.signal);
    const headers = { ...headersOf(request), ...connection.headers };
    const response = await sendRequest(url, { ...connection, method, headers }, JSON.stringify(request.body), context);
    const status = response.statusCode!;
    const waitMs = status === 429 && retryAfterMs(response.headers['retry-after'], context.now);
    // For an eviction, 429 speaks of one pod's disruption budget.
    if (waitMs && request.resource !== 'pods/eviction') traffic.holdBack(url.origin, request.resource, waitMs);
    const json = await budget.read(response);
    const body = parseObject(status < 400 ? json : withoutCredentials(json, connection));
    return { status, headers: response.headers, body };
  }

  return async (config, request, context) => {
    const url = urlOf(config, request.path);
    const { signal } = context;
    try {
      return await traffic.admit(url.origin, request.resource, signal, () => exchange(url, config, request, context));
    } catch (error) {
      throw exchangeFailure(`Kubernetes at ${url.origin}`, error, context);
    }
  };
}

function headersOf({ method, accept = 'application/json', body }: Request) {
  const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
  return { Accept: accept, ...(body && { 'Content-Type': type }) };
}

function urlOf(config: KubeConfigLike, path: string): URL {
  const server = config.getCurrentCluster()?.server ?? '';
  if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
    throw new PrescaleError('invalid-options', 'The kubeconfig needs a current-context whose cluster has a server URL');
  }
  // Joined as text, since a gateway to several clusters puts a path in `server`.
  return new URL(server.replace(/\/+$/, '') + path);
}

/** A refusal is quoted to the user, and a gateway's may quote the request. */
function withoutCredentials(json: string, { headers = {}, auth }: RequestOptions): string {
  const [, authorization = ''] = Object.entries(headers).find(([name]) => /^authorization$/i.test(name)) ?? [];
  const basic = auth ? [Buffer.from(auth).toString('base64'), auth.slice(auth.indexOf(':') + 1)] : [];
  return [String(authorization).trim().split(' ').at(-1)!, ...basic]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .reduce((safe, secret) => safe.replaceAll(JSON.stringify(secret).slice(1, -1), '***'), json);
}
