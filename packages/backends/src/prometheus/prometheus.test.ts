import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createCertificate, createScope, describeWith } from '../../../../test/programs/process.fixture.js';
import { type Handler, startServer } from '../../../../test/programs/server.fixture.js';
import { contextAt, everythingIn, failureOf } from '../shared/context.fixture.js';
import { prometheus } from './index.js';

const NOW = Date.UTC(2026, 2, 2, 6);
const SECRET = 'hunter2-planted';
const query = 'vector(80)';
const basic = (pair: string) => `Basic ${Buffer.from(pair).toString('base64')}`;

function vector(time = NOW, more = {}) {
  const result = [{ metric: {}, value: [time / 1000, '80'] }];
  return { body: { status: 'success', data: { resultType: 'vector', result }, ...more } };
}

async function serve(handle: Handler = () => vector(), tls?) {
  const server = await startServer(handle, tls);
  onTestFinished(server.stop);
  return server;
}

function temporaryFolder() {
  const { folder, stop } = createScope();
  onTestFinished(stop);
  return folder;
}

describe('options', () => {
  const url = 'http://127.0.0.1:9090';

  it.each([
    [{ query: undefined }, 'query is required'],
    [{ preset: 'vllm' }, 'query cannot stand beside preset'],
    [{ query: undefined, preset: 'vllm' }, 'labels are required with a preset'],
    [{ query: undefined, preset: 'vllm', labels: { 'a"b': 'c' } }, 'is not a label name'],
    [{ labels: { pod: 'a' } }, 'labels are only for a preset'],
    [{ url: `ftp://me:${SECRET}@127.0.0.1` }, 'url must be a URL'],
    [{ url: `http://127.0.0.1:1/${SECRET}@127.0.0.1` }, 'url has an @ after its host'],
    [{ aggregate: 'avg' }, 'aggregate must be one of sum, max, min, mean'],
    [{ maxAge: 120 }, 'maxAge must be a duration'],
    [{ bearerToken: `${SECRET}\nmore` }, 'bearerToken must be one line'],
    [{ basicAuth: `me:${SECRET}` }, 'basicAuth must be an object'],
    [{ headers: { [`Key: ${SECRET}`]: 'x' } }, 'headers must have header names'],
    [{ bearerToken: SECRET, basicAuth: { username: 'me' } }, 'basicAuth and bearerToken both hold credentials'],
    [{ bearerTokenFile: 'token', headers: { authorization: SECRET } }, 'headers and bearerTokenFile both'],
    [{ ca: 'ca.pem' }, 'a path belongs in caFile'],
    [{ ca: '-----BEGIN CERTIFICATE-----', caFile: 'ca.pem' }, 'caFile cannot be given together with ca'],
  ])('refuses %j', async (options, message) => {
    const error = await failureOf(() => prometheus({ url, query, ...options }));
    expect(error).toMatchObject({ code: 'invalid-options', message: expect.stringContaining(message) });
    expect(everythingIn(error)).not.toContain(SECRET);
  });

  it('has an id that follows what is measured, and not the credentials', () => {
    const { id, kind } = prometheus({ url, query });
    expect(kind).toBe('arrivals');
    expect(prometheus({ url: `http://me:${SECRET}@127.0.0.1:9090/?key=${SECRET}`, query }).id).toBe(id);
    expect(prometheus({ url, query: 'up' }).id).not.toBe(id);
    expect(prometheus({ url, query, aggregate: 'max' }).id).not.toBe(id);
  });
});

describe('requests', () => {
  it.each([
    [{ bearerToken: `${SECRET}\n` }, { authorization: `Bearer ${SECRET}` }],
    [{ basicAuth: { username: 'me', password: 'pä:ss' } }, { authorization: basic('me:pä:ss') }],
    [{ basicAuth: { username: 'key' } }, { authorization: basic('key:') }],
    [{ headers: { 'X-Scope-OrgID': 'ml' } }, { 'x-scope-orgid': 'ml' }],
  ])('authenticate with %j', async (options, headers) => {
    const { url, requests } = await serve();
    expect(await prometheus({ url, query, ...options }).read(contextAt(NOW))).toEqual({ time: NOW, value: 80 });
    expect(requests[0].headers).toMatchObject(headers);
  });

  it('keep the credentials, path and parameters of the URL', async () => {
    const { port, requests } = await serve();
    const url = `http://me:p%40ss@127.0.0.1:${port}/thanos/?partial_response=false`;
    await prometheus({ url, query }).read(contextAt(NOW));

    const [{ headers, url: asked }] = requests;
    expect(headers.authorization).toBe(basic('me:p@ss'));
    expect(asked.pathname).toBe('/thanos/api/v1/query');
    expect(Object.fromEntries(asked.searchParams)).toEqual({ query, time: `${NOW / 1000}`, partial_response: 'false' });
  });

  it('follow a token file as it appears and rotates', async () => {
    const { url, requests } = await serve();
    const bearerTokenFile = join(temporaryFolder(), 'token');
    const source = prometheus({ url, query, bearerTokenFile });

    await expect(source.read(contextAt(NOW))).rejects.toThrow('bearerTokenFile could not be read (ENOENT)');
    for (const token of ['first', 'second']) {
      writeFileSync(bearerTokenFile, `${token}\n`);
      await source.read(contextAt(NOW));
    }
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer first', 'Bearer second']);
  });

  it('are not redirected, which would hand the headers to another server', async () => {
    const other = await serve();
    const { url } = await serve(() => ({ status: 302, headers: { Location: other.url } }));
    const source = prometheus({ url, query, headers: { 'X-Key': SECRET } });

    await expect(source.read(contextAt(NOW))).rejects.toThrow('302: redirects are not followed');
    expect(other.requests).toEqual([]);
  });
});

describeWith(['openssl'], 'a private CA', () => {
  it('is trusted only when it is given', async () => {
    const tls = createCertificate(temporaryFolder());
    const { url } = await serve(undefined, tls);
    const read = (options) => prometheus({ url, query, ...options }).read(contextAt(NOW));

    await expect(read({})).rejects.toThrow('DEPTH_ZERO_SELF_SIGNED_CERT');
    expect(await read({ ca: tls.cert })).toMatchObject({ value: 80 });
    expect(await read({ caFile: tls.certFile })).toMatchObject({ value: 80 });
  });

  it('needs no new connection for each query, or for each source', async () => {
    const [tls, ports] = [createCertificate(temporaryFolder()), new Set()];
    const { url } = await serve((_, { socket }) => (ports.add(socket.remotePort), vector()), tls);
    for (let i = 0; i < 5; i++) await prometheus({ url, query, caFile: tls.certFile }).read(contextAt(NOW));
    expect(ports.size).toBe(1);
  });
});

describe('odd answers', () => {
  it('are missing once a cache has served one for longer than maxAge', async () => {
    const source = prometheus({ url: (await serve()).url, query });
    expect(await source.read(contextAt(NOW + 120_000))).toEqual({ time: NOW, value: 80 });
    expect(await source.read(contextAt(NOW + 121_000))).toEqual({ missing: 'the answer is more than 2m old' });
  });

  it("pass on the server's warnings once, without secrets", async () => {
    const { url } = await serve(() => vector(NOW, { warnings: [`a store refused ${SECRET}`] }));
    const source = prometheus({ url, query, bearerToken: SECRET });
    const context = contextAt(NOW);
    await source.read(context);
    await source.read(context);
    expect(context.notices).toMatchObject([{ code: 'prometheus-warning', message: expect.stringMatching(/d \*{3}$/) }]);
  });

  describe.each([
    ['a warning from Thanos', { warnings: ['receive series from store eu-1: connection refused'] }, true],
    ['isPartial from VictoriaMetrics', { isPartial: true }, true],
    ['a warning after an annotation', { warnings: ['PromQL info: no counter', 'a store is down'] }, true],
    ['isPartial: false', { isPartial: false }, false],
    ['annotations', { warnings: ['PromQL info: a', 'PromQL warning: b', '3 more annotations omitted'] }, false],
  ])('partial answers: %s', (_, more, isPartial) => {
    const partial = isPartial ? 'the server gave a partial answer' : undefined;

    it(`makes a reading ${isPartial ? 'a lower bound' : 'no less whole'}`, async () => {
      const { url } = await serve(() => vector(NOW, more));
      expect(await prometheus({ url, query }).read(contextAt(NOW))).toEqual({ time: NOW, value: 80, partial });
    });

    it('does the same for its page of a history, and no other', async () => {
      const { url } = await serve(({ url }) => {
        const end = Number(url.searchParams.get('end'));
        const data = { resultType: 'matrix', result: [{ metric: {}, values: [[end, '80']] }] };
        return { body: { status: 'success', data, ...(end * 1000 === NOW && more) } };
      });
      const range = { from: NOW - 100 * 60_000, to: NOW, stepMs: 60_000 };
      expect(await prometheus({ url, query }).history(range, contextAt(NOW))).toEqual([
        { time: range.from, value: 80 },
        { time: NOW, value: 80, partial },
      ]);
    });
  });

  it('give a history, with a warning, when the checks of it time out', async () => {
    const data = { resultType: 'matrix', result: [{ metric: {}, values: [[NOW / 1000, '80']] }] };
    const { url } = await serve(({ url }) =>
      url.searchParams.get('query') === 'load' ? { body: { status: 'success', data } } : { status: 504 },
    );
    const context = contextAt(NOW);
    const samples = await prometheus({ url, query: 'load' }).history({ from: NOW, to: NOW, stepMs: 1000 }, context);
    expect([samples, context.notices]).toMatchObject([[{ value: 80 }], [{ code: 'staleness-unchecked' }]]);
  });

  it.each([
    [400, 'a server that refuses the age check is still read, with a warning', { value: 80 }, ['staleness-unchecked']],
    [503, 'a value whose age check fails is not believed', { code: 'unavailable' }, []],
  ])('%i: %s', async (status, _, outcome, codes) => {
    const { url } = await serve(({ url }) => (url.searchParams.get('query') === 'load' ? vector() : { status }));
    const context = contextAt(NOW);
    const read = prometheus({ url, query: 'load' }).read(context);
    expect(await read.catch((error) => error)).toMatchObject(outcome);
    expect(context.notices.map(({ code }) => code)).toEqual(codes);
  });

  it('warns again of an age check that is refused anew', async () => {
    const probes = [{ status: 400 }, { status: 400 }, vector(), { status: 400 }];
    const { url } = await serve(({ url }) => (url.searchParams.get('query') === 'load' ? vector() : probes.shift()));
    const [source, context] = [prometheus({ url, query: 'load' }), contextAt(NOW)];
    while (probes.length > 0) await source.read(context);
    expect(context.notices.map(({ code }) => code)).toEqual(['staleness-unchecked', 'staleness-unchecked']);
  });
});

describe('failures', () => {
  const echo = (status) => (request) => ({
    status,
    body: { status: 'error', error: `refused ${request.headers.authorization} at ${request.url.search}` },
  });
  const failures: [string, Handler, object][] = [
    ['a 400 that echoes the request', echo(400), { code: 'invalid-options' }],
    ['a 200 that holds an error', echo(200), { code: 'invalid-response' }],
    ['a 500 that echoes the request', echo(500), { code: 'unavailable' }],
    ['a 401 page', () => ({ status: 401, body: '<html>' }), { code: 'permission-denied' }],
    ['a 403', echo(403), { code: 'permission-denied' }],
    ['a 429', () => ({ status: 429, headers: { 'Retry-After': '7' } }), { code: 'rate-limited', retryAfterMs: 7000 }],
    ['a query timeout', () => ({ status: 503, body: { status: 'error', errorType: 'timeout' } }), { code: 'timeout' }],
    ['a 500 that holds a result', () => ({ ...vector(), status: 500 }), { code: 'unavailable' }],
    ['a login page', () => ({ body: '<html>' }), { code: 'invalid-response' }],
    ['a success without data', () => ({ body: { status: 'success' } }), { code: 'invalid-response' }],
    ['a dropped connection', (_, response) => void response.destroy(), { code: 'unavailable' }],
    ['no answer', () => {}, { code: 'timeout' }],
    ['a body that never ends', (_, response) => void response.write('{"status":'), { code: 'timeout' }],
  ];

  it.each(failures)('%s has a code, and shows no secret', async (name, handle, expected) => {
    const { port } = await serve(handle);
    const url = `http://me:${SECRET}@127.0.0.1:${port}?key=${SECRET}`;
    const timeout = /^no answer|never ends/.test(name) ? '300ms' : '1m';
    const error = await failureOf(() => prometheus({ url, query, timeout }).read(contextAt(NOW)));

    expect(error).toMatchObject(expected);
    expect(everythingIn(error)).not.toContain(SECRET);
    expect(everythingIn(error)).not.toContain(basic(`me:${SECRET}`));
  });

  it('an abort ends a history in the middle of a page', async () => {
    const controller = new AbortController();
    const { url, requests } = await serve(() => controller.abort());
    const range = { from: 0, to: NOW, stepMs: 60_000 };
    const history = prometheus({ url, query }).history(range, contextAt(NOW, controller.signal));

    await expect(history).rejects.toMatchObject({ code: 'aborted' });
    expect(requests).toHaveLength(1);
  });
});
