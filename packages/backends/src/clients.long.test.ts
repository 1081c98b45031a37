import { once } from 'node:events';
import { globalAgent } from 'node:https';
import { connect, createServer } from 'node:net';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { createCertificate, createScope, describeWith } from '../../../test/programs/process.fixture.js';
import { type Handler, startServer } from '../../../test/programs/server.fixture.js';
import { createApi as createAckApi } from './ack/api.js';
import { poolCalls } from './ack/pool.js';
import { createGoogleClient } from './google/client.js';
import { createApi as createKubernetesApi } from './kubernetes/client/api.js';
import { contextAt, lapsingContext } from './shared/context.fixture.js';

const MIB = 2 ** 20;

/** For each client: a write, a list, and a page of that list which promises another. */
const CLIENTS = {
  Google(origin) {
    const credentials = { getRequestHeaders: () => ({ authorization: 'Bearer token' }) };
    const client = createGoogleClient({ title: 'Google', origin, basePath: '/' }, { credentials });
    return {
      write: (context) => client.send({ method: 'POST', path: 'thing', body: {} }, context),
      list: (context) => client.list({ path: 'things' }, 'items', context),
      page: (number) => ({ nextPageToken: `${number}` }),
    };
  },
  ACK(endpoint) {
    const credentials = { getCredential: async () => ({ accessKeyId: 'an-id', accessKeySecret: 'secret' }) };
    const options = { region: 'cn-test', clusterId: 'c1', nodePoolId: 'np1', endpoint, credentials };
    const calls = poolCalls(createAckApi(options), options);
    return {
      write: (context) => calls.request(1, { state: 'active' }, context),
      list: (context) => calls.read(context),
      page: (number) => ({ nodes: [{ instance_id: `i-${number}` }], page: { total_count: 1e9 } }),
    };
  },
  Kubernetes(server) {
    const applyToHTTPSOptions = async (options) => void (options.ca = globalAgent.options.ca);
    const api = createKubernetesApi({ getCurrentCluster: () => ({ server }), applyToHTTPSOptions });
    const pods = { apiVersion: 'v1', plural: 'pods' };
    return {
      write: (context) => api.patch({ ...pods, name: 'a' }, {}, context),
      list: (context) => api.list(pods, {}, context),
      page: (number) => ({ items: [], metadata: { continue: `${number}` } }),
    };
  },
};

async function serve(handle: Handler, tls?) {
  const server = await startServer(handle, tls);
  onTestFinished(server.stop);
  return server;
}

describeWith(['openssl'], 'a write over TLS', () => {
  const scope = createScope();
  let certificate;
  beforeAll(() => void (globalAgent.options.ca = (certificate = createCertificate(scope.folder)).cert));
  afterAll(() => (delete globalAgent.options.ca, scope.stop()));

  /** `onHello` is called when the client's first bytes of the handshake arrive. */
  async function serveBehindRelay(onHello) {
    const { port, requests } = await serve(() => ({ body: { metadata: {} } }), certificate);
    const relay = createServer((client) => {
      client.once('data', onHello).on('error', () => {});
      client.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(client);
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void relay.close());
    return { url: `https://127.0.0.1:${relay.address().port}`, requests };
  }

  it.each(Object.keys(CLIENTS))('is not sent to %s if ownership lapses during the handshake', async (name) => {
    const context = lapsingContext();
    const { url, requests } = await serveBehindRelay(context.lapse);
    const { write } = CLIENTS[name](url);
    await expect(write(context)).rejects.toMatchObject({ code: 'aborted' });
    await write(contextAt());
    expect(requests).toHaveLength(1);
  });
});

describe.each(Object.entries(CLIENTS))('a reply from %s', (_, connectTo) => {
  const refusalAt = (limit) => ({ code: 'invalid-response', message: expect.stringContaining(`limit of ${limit}`) });
  const spaces = Buffer.alloc(MIB, ' ');

  it('is refused by its stated length, before any of it has come', async () => {
    const { url } = await serve((_, response) => response.writeHead(200, { 'Content-Length': 1e9 }).flushHeaders());
    await expect(connectTo(url).list(contextAt())).rejects.toMatchObject(refusalAt('32 MiB'));
  });

  it.each([200, 500])('that never ends is cut off at the limit (status %i)', async (status) => {
    let closed;
    const { url } = await serve((_, response) => {
      closed = once(response, 'close');
      response.writeHead(status).on('drain', () => response.write(spaces));
      response.write(spaces);
    });
    await expect(connectTo(url).list(contextAt())).rejects.toMatchObject(refusalAt('32 MiB'));
    await closed;
  });

  it.each([
    ['gzip', (bytes) => gzipSync(bytes, { level: 1 })],
    ['br', (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } })],
  ])('in %s is read, and measured once it is unpacked', async (encoding, pack) => {
    const bodies = [pack('{"metadata":{}}'), pack(Buffer.alloc(33 * MIB, ' '))];
    const { url } = await serve(
      (_, response) => void response.writeHead(200, { 'Content-Encoding': encoding }).end(bodies.shift()),
    );
    const { write } = connectTo(url);
    await write(contextAt());
    await expect(write(contextAt())).rejects.toMatchObject(refusalAt('32 MiB'));
  });

  it.each([
    ['1000 pages', 0, 1001],
    ['128 MiB', 30 * MIB, 5],
  ])('whose pages never end is refused at %s', async (limit, padding, pages) => {
    const { url, requests } = await serve(() => ({ body: JSON.stringify(page(requests.length)).padEnd(padding) }));
    const { list, page } = connectTo(url);
    await expect(list(contextAt())).rejects.toMatchObject(refusalAt(limit));
    expect(requests).toHaveLength(pages);
  });
});
