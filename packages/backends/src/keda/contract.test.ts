import { backendContract } from '@prescale/core/testing';
import { describe, it } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { keda } from './index.js';

/** A fake cluster with three replicas, which `keda` only reads. */
async function startWithTarget() {
  const api = await startServer(({ url: { pathname } }) => ({
    body: pathname.endsWith('/scale')
      ? { spec: { replicas: 3 } }
      : { metadata: {}, spec: { scaleTargetRef: { name: 'model' }, triggers: [{ type: 'external' }] } },
  }));
  const kubeConfig = { getCurrentCluster: () => ({ server: api.url }), applyToHTTPSOptions: async () => {} };
  return { api, backend: keda({ namespace: 'ml', name: 'llama', kubeConfig }) };
}

describe('keda keeps the contract of a backend', () => {
  describe('with no view of its target', () => {
    for (const { name, run } of backendContract(() => keda())) it(name, run);
  });

  describe('with one', () => {
    const hooks = {
      timeout: '100s',
      countWrites: ({ api }) => api.requests.filter(({ method }) => method !== 'GET').length,
      dispose: ({ api }) => api.stop(),
    };
    for (const { name, run } of backendContract(startWithTarget, hooks)) it(name, run);
  });
});
