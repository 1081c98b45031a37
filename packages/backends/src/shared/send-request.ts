import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest, type RequestOptions } from 'node:https';
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { type Context, isPrescaleError, type PrescaleError } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { noAnswer } from './failures.js';

const CLOSED = ['ECONNRESET', 'EPIPE'];

/**
 * Sends one request, if this copy still owns the workload once the connection stands. `fetch` has no hook at that
 * point. No redirect is followed, as it would take the credentials along.
 */
export function sendRequest(
  url: URL,
  options: RequestOptions,
  body: string | undefined,
  context: Context,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const { signal } = context;
    signal.throwIfAborted();
    // Node would send the body of a DELETE with no length.
    const length = body === undefined ? {} : { 'Content-Length': Buffer.byteLength(body) };
    const headers = { 'User-Agent': 'prescale', ...length, ...options.headers };
    const send = url.protocol === 'https:' ? secureRequest : plainRequest;
    let isAnswered = false;
    const request = send(url, { ...options, headers, signal }, (response) => {
      isAnswered = true;
      resolve(response);
    });
    request.on('error', (error) => {
      // The server may close a kept connection just as it is used. Only a read is repeated, as a write may have landed.
      const wasStale = !isAnswered && request.reusedSocket && wasClosed(error);
      if (wasStale && options.method === 'GET') resolve(sendRequest(url, options, body, context));
      else reject(error);
    });
    request.once('socket', (socket) =>
      onceConnected(socket, () => {
        // The fence. Reading the signal checks the Lease, and nothing is awaited between that and the first byte.
        if (context.signal.aborted) request.destroy();
        else request.end(body);
      }),
    );
  });
}

/** The error for an exchange that threw. One of prescale's own, such as a limit's, stands. */
export function exchangeFailure(service: string, error: unknown, { signal }: Context): PrescaleError {
  return isPrescaleError(error) && error !== signal.reason ? error : noAnswer(service, error, signal);
}

/** Whether the other end has closed the connection. */
export const wasClosed = (error: unknown): boolean => CLOSED.includes(systemCode(error) ?? '');

/** Calls back after the TLS handshake, if there is one, and before the first byte of a request. */
export function onceConnected(socket: Socket, callback: () => void): void {
  if (socket instanceof TLSSocket && !socket.getPeerFinished()) socket.once('secureConnect', callback);
  else if (socket.connecting) socket.once('connect', callback);
  else callback();
}
