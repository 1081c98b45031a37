import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt, failureOf } from '../../shared/context.fixture.js';
import { scale } from '../index.js';
import { loopOn } from '../steered.fixture.js';
import { createApi } from './api.js';
import { isUnserved } from './unserved.js';

/** A loop that wants 5 of a Deployment's 2 replicas, where the server answers `status` to all but its `/scale`. */
async function start(status) {
  const spec = { replicas: 2 };
  const api = await startServer(({ method, url }) => {
    if (!url.pathname.endsWith('/scale')) return { status, body: {} };
    if (method === 'PATCH') spec.replicas = 5;
    return { body: { metadata: {}, spec, status: { replicas: 2, selector: 'app=llama' } } };
  });
  onTestFinished(() => api.stop());
  const kubeConfig = { getCurrentCluster: () => ({ server: api.url }), applyToHTTPSOptions: async () => {} };
  return loopOn(scale({ namespace: 'ml', kind: 'Deployment', name: 'llama', kubeConfig }), 50);
}

it('scales where the server has neither pods nor HPAs, and says so once', async () => {
  const { tick, said } = await start(404);
  expect((await tick()).outcome).toEqual({ status: 'scaled', accepted: 5 });
  expect((await tick()).capacity).toEqual({ requested: 5, desired: 5, ready: 2, starting: 3, readyIsAssumed: true });
  expect([said('pods-unread').length, said('hpas-unread').length]).toEqual([1, 1]);
});

it.each([403, 500])('does not take a %i for their absence', async (status) => {
  const { tick, said } = await start(status);
  expect((await tick()).outcome).toEqual({ status: 'held' });
  expect(said('backend-failed')).toMatchObject([expect.stringContaining('horizontalpodautoscalers')]);
});

it.each([
  [400, 'BadRequest', 'the server rejected our request', true],
  [403, 'Forbidden', 'no', true],
  [401, 'Unauthorized', 'Not allowed', false],
  [500, 'InternalError', 'a webhook gave HTTP status 400', false],
])('H11: classes a %i %s by that, and not by its text', async (status, reason, message, expected) => {
  const { url, stop } = await startServer(() => ({ status, body: { kind: 'Status', reason, message } }));
  onTestFinished(stop);
  const api = createApi({ getCurrentCluster: () => ({ server: url }), applyToHTTPSOptions: async () => {} });
  const error = await failureOf(() => api.list({ apiVersion: 'v1', plural: 'pods' }, {}, contextAt()));
  expect([error.status, error.reason, isUnserved(error)]).toEqual([status, reason, expected]);
});
