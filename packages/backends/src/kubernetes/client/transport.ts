import type { ClientRequest, IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { HttpMethod } from '@kubernetes/client-node';
import type { Context } from '@prescale/core';
import { type ReplyBudget, replyBudget } from '../../shared/bounded-reply.js';
import { retryAfterMs } from '../../shared/failures.js';
import { parseObject } from '../../shared/parse-object.js';
import { exchangeFailure, onceConnected, wasClosed } from '../../shared/send-request.js';
import { connect, type Connection, serverOf } from './connection.js';
import { loadLibrary } from './library.js';
import type { KubeConfigLike } from './options.js';
import { createTraffic } from './traffic.js';

export interface Manner {
  /** Its requests never queue behind those of others. */
  readonly isUrgent?: boolean;
  /** Its requests do not keep the process alive. */
  readonly isBackground?: boolean;
}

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

/** Sends by the client's HTTP library, since its generated calls turn each answer into classes that drop new fields. */
export function createTransport({ isUrgent = false, isBackground = false }: Manner): Exchange {
  const traffic = createTraffic(isUrgent);

  async function send(
    server: string,
    connection: Connection,
    request: Request,
    context: Context,
  ): Promise<IncomingMessage> {
    const { createConfiguration, ServerConfiguration } = await loadLibrary();
    const { method, path, accept = 'application/json', body } = request;
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const headers = { Accept: accept, 'Accept-Encoding': 'identity', ...(body && { 'Content-Type': type }) };
    const call = new ServerConfiguration(server, {}).makeRequestContext(path, method as HttpMethod);
    for (const [name, value] of Object.entries(headers)) call.setHeaderParam(name, value);
    let sent: ClientRequest | undefined;
    let response: IncomingMessage | undefined;
    function inspect(outgoing: ClientRequest): void {
      sent = outgoing.prependOnceListener('response', (incoming) => {
        response = incoming;
        // The client would read the body whole, however large, so it is given none.
        incoming.pipe = (destination) => {
          Reflect.deleteProperty(incoming, 'pipe');
          incoming.once('close', () => destination.end());
          return destination;
        };
      });
      outgoing.once('socket', (socket) => {
        if (isBackground) socket.unref();
        // The fence. Reading the signal checks the Lease, and nothing is awaited between that and the first byte.
        onceConnected(socket, () => context.signal.aborted && socket.destroy());
      });
    }
    call.setAgent(connection.agent(inspect));
    call.setSignal(context.signal);
    call.setBody(JSON.stringify(body));
    try {
      await createConfiguration().httpApi.send(call).toPromise();
      return response!;
    } catch (error) {
      // The server may close a kept connection just as it is used. Only a read is repeated, as a write may have landed.
      if (method !== 'GET' || !sent?.reusedSocket || !wasClosed(error)) throw error;
      return send(server, connection, request, context);
    }
  }

  async function exchange(origin: string, config: KubeConfigLike, request: Request, context: Context): Promise<Reply> {
    const { resource, budget = replyBudget('Kubernetes') } = request;
    const connection = await connect(config, isUrgent ? 'urgent' : 'shared', context.signal);
    const response = await send(serverOf(config), connection, request, context);
    const status = response.statusCode!;
    const waitMs = status === 429 && retryAfterMs(response.headers['retry-after'], context.now);
    // For an eviction, 429 speaks of one pod's disruption budget.
    if (waitMs && resource !== 'pods/eviction') traffic.holdBack(origin, resource, waitMs);
    const json = await budget.read(response);
    const body = parseObject(status < 400 ? json : withoutCredentials(json, connection));
    return { status, headers: response.headers, body };
  }

  return async (config, request, context) => {
    const { origin } = new URL(serverOf(config));
    try {
      return await traffic.admit(origin, request.resource, context.signal, () =>
        exchange(origin, config, request, context),
      );
    } catch (error) {
      throw exchangeFailure(`Kubernetes at ${origin}`, error, context);
    }
  };
}

/** A refusal is quoted to the user, and a gateway's may quote the request. */
function withoutCredentials(json: string, { authorization = '' }: Connection): string {
  const token = authorization.split(' ').at(-1)!;
  const basic = /^Basic /i.test(authorization) ? Buffer.from(token, 'base64').toString() : '';
  return [token, basic.slice(basic.indexOf(':') + 1)]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .reduce((safe, secret) => safe.replaceAll(JSON.stringify(secret).slice(1, -1), '***'), json);
}
