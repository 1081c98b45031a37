import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Notice, PrescaleError, toPrescaleError } from '@prescale/core';
import { systemReason } from '../input-errors.js';
import { type Address, DEFAULT_ADDRESS } from '../config/address.js';
import { plain, type Reply } from './routes.js';

/** Leaves the process enough sockets to scale with, however many clients come. */
const MOST_CONNECTIONS = 256;
const REQUEST_TIMEOUT_MS = 10_000;

/**
 * Serves `answer` to GET and HEAD, and resolves to a function that closes the server. It rejects if an address that
 * was `chosen` cannot be had. The default one is not worth a failure to scale, so its loss is only a warning.
 */
export async function serve(
  chosen: Partial<Address>,
  answer: (target: string) => Promise<Reply>,
  emit: (notice: Notice) => void,
): Promise<() => void> {
  async function replyTo({ method, url = '' }: IncomingMessage): Promise<Reply> {
    if (method !== 'GET' && method !== 'HEAD') return plain(405, 'Only GET and HEAD are served');
    try {
      return await answer(url);
    } catch (error) {
      emit({ level: 'error', code: 'server-failed', message: `A request failed: ${toPrescaleError(error).message}` });
      return plain(500, 'The log says what failed');
    }
  }

  function send({ status, body, type, headers }: Reply, response: ServerResponse): void {
    response.writeHead(status, {
      'Content-Type': type,
      'Content-Length': Buffer.byteLength(body),
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
      Allow: 'GET, HEAD',
      ...headers,
    });
    response.end(body);
  }

  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, (request, response) => {
    void replyTo(request).then((reply) => send(reply, response));
  });
  server.maxConnections = MOST_CONNECTIONS;

  const wanted = { ...DEFAULT_ADDRESS, ...chosen };
  try {
    await once(server.listen(wanted), 'listening');
  } catch (error) {
    const problem = `Cannot listen on ${formatAddress(wanted)}: ${systemReason(error)}`;
    const remedy = 'Choose another address with --listen or the key server';
    if (Object.keys(chosen).length > 0) throw new PrescaleError('unavailable', `${problem}. ${remedy}`);
    emit({ level: 'warning', code: 'not-listening', message: `${problem}, so no metrics are served. ${remedy}` });
    return () => {};
  }

  server.on('error', (error) => {
    emit({ level: 'error', code: 'server-failed', message: `A connection failed: ${systemReason(error)}` });
  });
  const { address: host, port } = server.address() as AddressInfo;
  const url = `http://${formatAddress({ host, port })}`;
  emit({
    level: 'info',
    code: 'listening',
    message: `Metrics, health and status are at ${url}`,
    data: { url, host, port },
  });
  return () => {
    server.close();
    server.closeAllConnections();
  };
}

const formatAddress = ({ host, port }: Address): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;
