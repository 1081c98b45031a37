import { type IncomingHttpHeaders, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest, type RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';
import { PrescaleError } from '@prescale/core';
import { noAnswer, systemCode } from '../shared/failures.js';
import type { KubeConfigLike } from './options.js';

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
  readonly body?: object;
}

/**
 * One request and its answer. The client supplies the address, TLS and credentials, and Node sends the
 * request: the client's generated calls know no `/scale` of an arbitrary kind, and take no signal.
 */
export async function exchange(
  config: KubeConfigLike,
  { method, path, body }: Request,
  signal: AbortSignal,
): Promise<Reply> {
  const url = urlOf(config, path);
  const payload = body && JSON.stringify(body);
  const options: RequestOptions = {
    signal,
    method,
    headers: {
      Accept: 'application/json',
      'User-Agent': 'prescale',
      ...(payload && {
        'Content-Type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
        // Node would send the body of a DELETE with no length.
        'Content-Length': Buffer.byteLength(payload),
      }),
    },
  };
  await config.applyToHTTPSOptions(options).catch((error: unknown) => {
    // A credential plugin's error holds whatever the plugin printed.
    const why = systemCode(error) ?? 'try kubectl with the same kubeconfig';
    throw new PrescaleError(
      'permission-denied',
      `The kubeconfig gave no usable credentials for ${url.origin} (${why})`,
    );
  });

  try {
    signal.throwIfAborted();
    const send = url.protocol === 'https:' ? secureRequest : plainRequest;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send(url, options, resolve).on('error', reject).end(payload);
    });
    return { status: response.statusCode!, headers: response.headers, body: parseObject(await text(response)) };
  } catch (error) {
    throw noAnswer(`Kubernetes at ${url.origin}`, error, signal);
  }
}

function urlOf(config: KubeConfigLike, path: string): URL {
  const server = config.getCurrentCluster()?.server ?? '';
  if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
    throw new PrescaleError('invalid-options', 'The kubeconfig needs a current-context whose cluster has a server URL');
  }
  // Joined as text, since a gateway to several clusters puts a path in `server`.
  return new URL(server.replace(/\/+$/, '') + path);
}

function parseObject(json: string): Reply['body'] {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === 'object' && value !== null ? (value as Reply['body']) : undefined;
  } catch {
    return undefined;
  }
}
