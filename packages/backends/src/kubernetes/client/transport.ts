import { type IncomingHttpHeaders, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest, type RequestOptions } from 'node:https';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { TLSSocket } from 'node:tls';
import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import { noAnswer, retryAfterMs, systemCode } from '../../shared/failures.js';
import { parseObject } from '../../shared/parse-object.js';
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
}

/** One request and its answer. */
export type Exchange = (config: KubeConfigLike, request: Request, context: Context) => Promise<Reply>;

/** Anything shorter would turn up in an answer by chance. */
const SHORTEST_SECRET = 6;
const CLOSED = ['ECONNRESET', 'EPIPE'];

/**
 * The client supplies the address, TLS and credentials, and Node sends the request: the client's generated calls know
 * no `/scale` of an arbitrary kind, and take no signal.
 */
export function createTransport(isUrgent: boolean): Exchange {
  const traffic = createTraffic(isUrgent);

  async function exchange(url: URL, config: KubeConfigLike, request: Request, context: Context): Promise<Reply> {
    const { signal } = context;
    const connection = await connectionTo(url, config, isUrgent ? 'urgent' : 'shared', signal);
    const payload = request.body && Buffer.from(JSON.stringify(request.body));
    const headers = { ...headersOf(request, payload), ...connection.headers };
    const response = await send(url, { ...connection, method: request.method, headers, signal }, payload, context);
    const status = response.statusCode!;
    const waitMs = status === 429 && retryAfterMs(response.headers['retry-after'], context.now);
    // For an eviction, 429 speaks of one pod's disruption budget.
    if (waitMs && request.resource !== 'pods/eviction') traffic.holdBack(url.origin, request.resource, waitMs);
    const json = await text(response);
    const body = parseObject(status < 400 ? json : withoutCredentials(json, connection));
    return { status, headers: response.headers, body };
  }

  return async (config, request, context) => {
    const url = urlOf(config, request.path);
    const { signal } = context;
    try {
      return await traffic.admit(url.origin, request.resource, signal, () => exchange(url, config, request, context));
    } catch (error) {
      if (isPrescaleError(error) && error !== context.signal.reason) throw error;
      throw noAnswer(`Kubernetes at ${url.origin}`, error, context.signal);
    }
  };
}

function send(url: URL, options: RequestOptions, payload: Buffer | undefined, context: Context) {
  return new Promise<IncomingMessage>((resolve, reject) => {
    context.signal.throwIfAborted();
    let isAnswered = false;
    const request = (url.protocol === 'https:' ? secureRequest : plainRequest)(url, options, (response) => {
      isAnswered = true;
      resolve(response);
    });
    request.on('error', (error) => {
      // The server may close a kept connection just as it is used. Only a read is repeated, as a write may have landed.
      const wasStale = !isAnswered && request.reusedSocket && CLOSED.includes(systemCode(error) ?? '');
      if (wasStale && options.method === 'GET') resolve(send(url, options, payload, context));
      else reject(error);
    });
    request.once('socket', (socket) =>
      onceConnected(socket, () => {
        // The fence. Reading the signal checks the Lease, and nothing is awaited between that and the first byte.
        if (context.signal.aborted) request.destroy();
        else request.end(payload);
      }),
    );
  });
}

function onceConnected(socket: Socket, callback: () => void): void {
  if (socket instanceof TLSSocket && !socket.getPeerFinished()) socket.once('secureConnect', callback);
  else if (socket.connecting) socket.once('connect', callback);
  else callback();
}

function headersOf({ method, accept = 'application/json' }: Request, payload: Buffer | undefined) {
  return {
    Accept: accept,
    'User-Agent': 'prescale',
    ...(payload && {
      'Content-Type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
      // Node would send the body of a DELETE with no length.
      'Content-Length': payload.length,
    }),
  };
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
