import { KubeConfig } from '@kubernetes/client-node';
import { describe, expect, it, onTestFinished } from 'vitest';
import { type Handler, startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt, everythingIn, failureOf } from '../../shared/context.fixture.js';
import { hpa, scale } from '../index.js';

const TOKEN = 'hunter2-planted';
const llama = { namespace: 'ml', name: 'llama' };
const HPA = {
  metadata: { name: 'llama', resourceVersion: '1' },
  spec: { scaleTargetRef: { kind: 'Deployment', name: 'llama' }, minReplicas: 2, maxReplicas: 9 },
};

async function serve(handle: Handler, path = '') {
  const { url, requests, stop } = await startServer(handle);
  onTestFinished(stop);
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromClusterAndUser(
    { name: 'a', server: url + path, skipTLSVerify: true },
    { name: 'b', token: TOKEN },
  );
  return { kubeConfig, requests };
}

describe('options', () => {
  it.each([
    [hpa, { name: 'llama' }, 'namespace is required'],
    [hpa, { ...llama, name: 'ml/llama' }, 'name must be a Kubernetes name'],
    [hpa, { ...llama, stepDownPercent: 0 }, 'stepDownPercent must be a number above 0'],
    [hpa, { ...llama, kubeConfig: 'a/path' }, 'kubeConfig must be a KubeConfig'],
    [hpa, undefined, 'the options must be an object'],
    [scale, { ...llama, kind: 'deployment' }, 'kind must be a kind as in a manifest'],
    [scale, { ...llama, kind: 'Rollout' }, 'apiVersion is required unless kind is one of Deployment'],
  ])('%# are refused', async (factory, options, message) => {
    const error = await failureOf(() => factory(options));
    expect(error).toMatchObject({ code: 'invalid-options', message: expect.stringContaining(message) });
  });

  it.each([NaN, -1, 2.5, Infinity])('a count of %d is refused before any request', async (count) => {
    const { kubeConfig, requests } = await serve(() => ({ body: HPA }));
    for (const backend of [hpa({ ...llama, kubeConfig }), scale({ ...llama, kind: 'Deployment', kubeConfig })]) {
      await expect(backend.scaleTo(count, contextAt())).rejects.toMatchObject({ code: 'invalid-input' });
    }
    expect(requests).toEqual([]);
  });

  it('a kubeconfig with no context says so', async () => {
    await expect(hpa({ ...llama, kubeConfig: new KubeConfig() }).observe(contextAt())).rejects.toThrow(
      'current-context',
    );
  });
});

it('keeps the path of a gateway, and sends the token', async () => {
  const { kubeConfig, requests } = await serve(() => ({ body: HPA }), '/clusters/prod/');
  await hpa({ ...llama, kubeConfig }).release(contextAt());
  expect(requests.map(({ url, headers }) => [url.pathname, headers.authorization])).toEqual([
    ['/clusters/prod/apis/autoscaling/v2/namespaces/ml/horizontalpodautoscalers/llama', `Bearer ${TOKEN}`],
  ]);
});

it.each<[string, Handler, object]>([
  ['a 401', () => ({ status: 401 }), { code: 'permission-denied' }],
  ['a 429', () => ({ status: 429, headers: { 'Retry-After': '2' } }), { code: 'rate-limited', retryAfterMs: 2000 }],
  [
    'a proxy that echoes',
    ({ headers }) => ({ status: 502, body: { message: headers.authorization } }),
    { code: 'unavailable' },
  ],
  ['a login page', () => ({ body: '<html>' }), { code: 'invalid-response' }],
  ['an empty object', () => ({ body: {} }), { code: 'invalid-response' }],
  ['a dropped connection', (_, response) => void response.destroy(), { code: 'unavailable' }],
  ['endless conflicts', ({ method }) => (method === 'GET' ? { body: HPA } : { status: 409 }), { code: 'conflict' }],
])('%s has a code, and shows no token', async (_, handle, expected) => {
  const { kubeConfig } = await serve(handle);
  const error = await failureOf(() => hpa({ ...llama, kubeConfig }).scaleTo(5, contextAt()));
  expect(error).toMatchObject(expected);
  expect(everythingIn(error)).not.toContain(TOKEN);
});

it.each<[string, Handler]>([
  ['no answer', () => {}],
  ['a body that never ends', (_, response) => void response.write('{"spec":')],
])('%s ends with the signal', async (_, handle) => {
  const backend = hpa({ ...llama, kubeConfig: (await serve(handle)).kubeConfig });
  await expect(backend.observe(contextAt(0, AbortSignal.timeout(200)))).rejects.toMatchObject({ code: 'timeout' });
  await expect(backend.observe(contextAt(0, AbortSignal.abort()))).rejects.toMatchObject({ code: 'aborted' });
});
