import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';

/** An answer in the form of Google's errors. */
export function refusal(status, reason, message = reason, details = undefined) {
  return {
    status,
    body: { error: { code: status, message, errors: [{ reason, domain: 'global', message }], details } },
  };
}

/** Whether a deletion holds both names and URLs, which Compute Engine refuses. */
export const isMixed = (instances) => new Set(instances.map((one) => one.includes('/'))).size > 1;

/** An instance with no URL answers only to its name. */
export const isNamedIn = (instances, { name, instance }) => instances.includes(instance ?? name);

/**
 * A loopback server that lives as long as the test, and fails it if `checker` finds fault with any traffic.
 * `handle` returns `{ status?, headers?, body }`, or `'drop'` to cut the connection, or `'hang'`.
 */
export async function startGoogleServer(handle, checker = undefined) {
  const requests = [];
  const faults = [];
  const server = createServer(async (incoming, response) => {
    const sent = await text(incoming).catch(() => '');
    const { method, headers } = incoming;
    const request = {
      method,
      headers,
      url: new URL(incoming.url, endpoint),
      body: sent ? JSON.parse(sent) : undefined,
    };
    requests.push(request);
    faults.push(...(checker?.request(method, request.url, request.body) ?? []));
    const answer = handle(request);
    if (answer === 'hang') return;
    if (answer === 'drop') return void response.destroy();
    const { status = 200, body } = answer;
    const payload = typeof body === 'string' ? body : JSON.stringify(body);
    if (status === 200) faults.push(...(checker?.answer(method, request.url, JSON.parse(payload)) ?? []));
    response.writeHead(status, answer.headers).end(payload);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
    expect(faults).toEqual([]);
  });
  return { endpoint, requests };
}
