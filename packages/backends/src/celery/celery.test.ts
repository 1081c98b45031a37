import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { contextAt, everythingIn, failureOf } from '../shared/context.fixture.js';
import { celery } from './index.js';

const broker = 'redis://:hunter2@127.0.0.1:1/0';

/** A server that takes connections and says nothing. */
async function startMute() {
  const sockets: Socket[] = [];
  const server = createServer((socket) => sockets.push(socket.on('error', () => {}).resume()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { sockets, at: `user:hunter2@127.0.0.1:${(server.address() as AddressInfo).port}` };
}

it('drops a connection to Redis whose reply never ends', async () => {
  const { sockets, at } = await startMute();
  const failure = failureOf(() => celery({ broker: `redis://${at}` }).read(contextAt()));
  await vi.waitFor(() => expect(sockets[0].bytesRead).toBeGreaterThan(0), 30_000);
  let mebibytes = 0;
  function* endless() {
    yield '$4000000000\r\n';
    for (const chunk = Buffer.alloc(2 ** 20); ; mebibytes++) yield chunk;
  }
  await pipeline(endless, sockets[0]).catch(() => {});
  expect(await failure).toMatchObject({ code: 'invalid-response', message: expect.stringContaining('over 64 MiB') });
  expect(mebibytes).toBeLessThan(128);
});

describe('options', () => {
  it.each([
    [{}, 'broker'],
    [{ broker, brokerFile: 'url' }, 'brokerFile'],
    [{ brokerFile: broker }, 'brokerFile'],
    [{ broker: 'sqs://key:hunter2@127.0.0.1' }, 'broker'],
    [{ broker: 'redis://user:12/hunter2@127.0.0.1' }, 'broker'],
    [{ broker: 'amqp://127.0.0.1/;amqp://user:hunter2@127.0.0.1/' }, 'broker'],
    [{ broker: `${broker}x` }, 'broker'],
    [{ broker, caFile: 'ca.pem' }, 'broker'],
    [{ broker, certFile: 'tls.crt' }, 'certFile'],
    [{ broker, prioritySteps: [3, 6] }, 'prioritySteps'],
    [{ broker, queues: [] }, 'queues'],
    [{ broker, tasks: ['render'] }, 'tasks'],
  ])('refuses %j without quoting the password', async (options, option) => {
    const error = await failureOf(() => celery(options));
    expect(error).toMatchObject({ code: 'invalid-options', path: [option] });
    expect(everythingIn(error)).not.toContain('hunter2');
  });

  it.each([
    ['redis://:hunter2@redis?password=hunter2', 'redis://redis:6379/0'],
    ['pyamqp://user:hunter2@rabbit//', 'pyamqp://rabbit:5672//'],
    ['amqps://user:hunter2@[::1]/a%2Fb', 'amqps://[::1]:5671/a/b'],
  ])('names %s without its password', (url, shown) => {
    expect(celery({ broker: url, queues: ['b', 'a'] }).id).toBe(`celery ${shown} concurrency of a,b`);
  });

  it('gives each measure its kind', () => {
    const kinds = ([undefined, 'running', 'backlog', 'arrivals'] as const).map(
      (measure) => celery({ broker, measure }).kind,
    );
    expect(kinds).toEqual(['concurrency', 'concurrency', 'backlog', 'arrivals']);
  });
});

describe.each([
  ['redis', 'ioredis'],
  ['amqp', 'amqplib'],
])('%s', (scheme, client) => {
  it('shares a connection, and drops it when the last caller gives up', async () => {
    const { sockets, at } = await startMute();
    const callers = [new AbortController(), new AbortController()];
    const [first, second] = callers.map(({ signal }) =>
      failureOf(() => celery({ broker: `${scheme}://${at}` }).read(contextAt(0, signal))),
    );
    await vi.waitFor(() => expect(sockets).toHaveLength(1), 30_000);
    callers[0].abort();
    expect(await first).toMatchObject({ code: 'aborted' });
    callers[1].abort(new DOMException('', 'TimeoutError'));
    expect(await second).toMatchObject({ code: 'timeout' });
    await vi.waitFor(() => expect(sockets.map(({ closed }) => closed)).toEqual([true]), 30_000);
  });

  it('reports a lost connection without the password', async () => {
    const { sockets, at } = await startMute();
    const failure = failureOf(() => celery({ broker: `${scheme}://${at}` }).busyHosts(contextAt()));
    await vi.waitFor(() => sockets[0].destroy(), 30_000);
    expect(await failure).toMatchObject({ code: 'unavailable' });
    expect(everythingIn(await failure)).not.toContain('hunter2');
  });

  it('says which client to install', async () => {
    const { at } = await startMute();
    vi.resetModules();
    vi.doMock(client, () => Promise.reject(new Error('not installed')));
    onTestFinished(() => void vi.doUnmock(client));
    const { celery } = await import('./index.js');
    expect(await failureOf(() => celery({ broker: `${scheme}://${at}` }).read(contextAt()))).toMatchObject({
      code: 'missing-dependency',
      message: expect.stringContaining(`npm install ${client}@`),
    });
  });
});
