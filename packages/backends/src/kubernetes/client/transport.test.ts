import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { KubeConfig } from '@kubernetes/client-node';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createCertificate, createScope, describeWith } from '../../../../../test/programs/process.fixture.js';
import { type Handler, startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt, lapsingContext } from '../../shared/context.fixture.js';
import { createApi } from './api.js';

const OK = { body: { metadata: {} } };
const pod = (name = 'a') => ({ apiVersion: 'v1', plural: 'pods', namespace: 'ml', name });
const patiently = (check: () => void) => vi.waitFor(check, { timeout: 30_000 });

function configFor(server: string, user = {}) {
  const config = new KubeConfig();
  config.loadFromClusterAndUser({ name: 'a', server, skipTLSVerify: true }, { name: 'b', ...user });
  return config;
}

async function serve(handle: Handler = () => OK, tls?) {
  const sockets = new Set();
  const server = await startServer(
    (request, response) => (sockets.add(response.socket), handle(request, response)),
    tls,
  );
  onTestFinished(server.stop);
  return { ...server, sockets, config: configFor(server.url) };
}

function scratchFolder() {
  const { folder, stop } = createScope();
  onTestFinished(stop);
  return folder;
}

describeWith(['openssl'], 'over TLS', () => {
  it('shares one connection between backends, which does not keep the process alive', async () => {
    const { config, sockets } = await serve(undefined, createCertificate(scratchFolder()));
    const held = () => process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap').length;
    const before = held();
    for (let i = 0; i < 5; i++) await createApi(config).patch(pod(), {}, contextAt());
    expect(sockets.size).toBe(1);
    // The one that counts is the server's end.
    expect(held() - before).toBe(1);
  });

  it('does not lend a connection to a kubeconfig that does not trust the server', async () => {
    const { config, url } = await serve(undefined, createCertificate(scratchFolder()));
    await createApi(config).get(pod(), contextAt());
    const strict = new KubeConfig();
    strict.loadFromClusterAndUser({ name: 'a', server: url, skipTLSVerify: false }, { name: 'b' });
    await expect(createApi(strict).get(pod(), contextAt())).rejects.toThrow('SELF_SIGNED');
  });

  it("writes through the kubeconfig's proxy", async () => {
    const { url, port, requests } = await serve(undefined, createCertificate(scratchFolder()));
    const tunnels = [];
    const proxy = createHttpServer().on('connect', (request, client) => {
      tunnels.push(request.url);
      client.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(client);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const config = new KubeConfig();
    const proxyUrl = `http://127.0.0.1:${proxy.address().port}`;
    config.loadFromClusterAndUser({ name: 'a', server: url, skipTLSVerify: true, proxyUrl }, { name: 'b' });
    await createApi(config).patch(pod(), { a: 1 }, contextAt());
    expect([tunnels, requests[0].body]).toEqual([[`127.0.0.1:${port}`], '{"a":1}']);
  });
});

it('sends nothing on a kept connection if ownership lapses while it signs in', async () => {
  const { config, requests } = await serve();
  const [api, context] = [createApi(config), lapsingContext()];
  await api.get(pod(), contextAt());
  const signIn = config.applyToHTTPSOptions.bind(config);
  config.applyToHTTPSOptions = (options) => signIn(options).then(context.lapse);
  await expect(api.patch(pod(), {}, context)).rejects.toMatchObject({ code: 'aborted' });
  expect(requests).toHaveLength(1);
});

it('signs in once for requests that come together, and again after a sign-in that hung', async () => {
  const { config } = await serve();
  const signIn = vi.spyOn(config, 'applyToHTTPSOptions').mockReturnValueOnce(new Promise(() => {}));
  const get = (context) => createApi(config).get(pod(), context);
  await expect(get(contextAt(0, AbortSignal.timeout(50)))).rejects.toMatchObject({ code: 'timeout' });
  await Promise.all(Array.from({ length: 20 }, () => get(contextAt())));
  expect(signIn).toHaveBeenCalledTimes(2);
});

it("picks up a pod's rotated token", async () => {
  const { url, requests } = await serve();
  const tokenFile = join(scratchFolder(), 'token');
  const api = createApi(configFor(url, { authProvider: { name: 'tokenFile', config: { tokenFile } } }));
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  for (const token of ['old', 'new']) {
    writeFileSync(tokenFile, token);
    vi.setSystemTime(Date.now() + 61_000);
    await api.get(pod(), contextAt());
  }
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer old', 'Bearer new']);
});

it('repeats a read, and never a write, whose kept connection was closed', async () => {
  const { config, requests } = await serve((_, response) => (requests.length % 2 ? OK : void response.destroy()));
  const api = createApi(config);
  await api.get(pod(), contextAt());
  await api.get(pod(), contextAt());
  await expect(api.patch(pod(), {}, contextAt())).rejects.toMatchObject({ code: 'unavailable' });
  expect(requests.map(({ method }) => method)).toEqual(['GET', 'GET', 'GET', 'PATCH']);
});

it('bounds requests that hang, serves urgent ones at once, and the rest in the end', async () => {
  const { config, requests } = await serve(({ url }) => (url.pathname.endsWith('/hangs') ? undefined : OK));
  const stopper = new AbortController();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => (stopper.abort(), void vi.useRealTimers()));
  async function hang(api, times: number, total: number) {
    for (let i = 0; i < times; i++)
      api()
        .get(pod('hangs'), contextAt(0, stopper.signal))
        .catch(() => {});
    while (requests.length < total) await sleep(10);
    await sleep(100);
    expect(requests).toHaveLength(total);
  }
  const greedy = createApi(config);
  await hang(() => greedy, 100, 8);
  await hang(() => createApi(config), 40, 32);
  await createApi(config, { isUrgent: true }).get(pod(), contextAt());

  const waiting = createApi(config).get(pod(), contextAt());
  vi.advanceTimersByTime(2000);
  await waiting;
  await patiently(() => expect(requests).toHaveLength(8 + 40 + 2));
});

it('waits out a short Retry-After, and passes on a long one without asking again', async () => {
  const arrivals = [];
  const { config } = await serve(() => ({
    status: 429,
    headers: { 'Retry-After': arrivals.push(performance.now()) === 1 ? '1' : '600' },
  }));
  const api = createApi(config);
  for (let i = 0; i < 3; i++) {
    await expect(api.get(pod(), contextAt())).rejects.toMatchObject({
      code: 'rate-limited',
      retryAfterMs: expect.any(Number),
    });
  }
  expect(arrivals).toHaveLength(2);
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(1000);
});

it("does not take a disruption budget's 429 for a rate limit", async () => {
  const { config, requests } = await serve(() => ({ status: 429, headers: { 'Retry-After': '600' } }));
  const api = createApi(config);
  for (const name of ['a', 'b'])
    await api.create({ ...pod(name), subresource: 'eviction' }, {}, contextAt()).catch(() => {});
  expect(requests).toHaveLength(2);
});
