import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Received {
  method: string;
  url: URL;
  headers: IncomingMessage['headers'];
  body: string;
}

/** A `body` that is not text is sent as JSON. */
export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** Gives the reply, or nothing to leave the response to itself. */
export type Handler = (request: Received, response: ServerResponse) => Reply | void | Promise<Reply | void>;

/** A loopback server that keeps its requests. With `tls` it speaks HTTPS. */
export async function startServer(handle: Handler, tls?: { cert: string; key: string }) {
  const requests: Received[] = [];
  const server = tls ? createSecureServer(tls) : createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${port}`;

  server.on('request', async (incoming, response) => {
    const { method, headers } = incoming;
    const request = { method, headers, url: new URL(incoming.url, url), body: await text(incoming).catch(() => '') };
    requests.push(request);
    const reply = await handle(request, response);
    if (!reply) return;
    response.writeHead(reply.status ?? 200, { 'Content-Type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });

  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { url, port, requests, stop };
}
