import { readFileSync } from 'node:fs';
import { cloudBackend } from '@prescale/backends/cloud';
import { backendContract, createContext } from '@prescale/core/testing';
import { describe, expect, test, vi } from 'vitest';
import { doks, nodePool } from './doks.js';
import { startFakeDoks } from './fake-doks.fixture.js';

// With no cluster to ask, it is `busyHosts` that says which nodes are idle.
vi.stubEnv('KUBECONFIG', '/no/such/kubeconfig');

const autoscaled = { auto_scale: true, min_nodes: 3, max_nodes: 12 };

async function start(fields = {}, busy: string[] = []) {
  const fake = await startFakeDoks(fields);
  return { ...fake, backend: cloudBackend(nodePool(fake.options), { busyHosts: { busyHosts: async () => busy } }) };
}

describe.each([{}, autoscaled])('a pool with %j', (fields) => {
  const checks = backendContract(() => start(fields), {
    settle: ({ settle }) => settle(),
    countReplicas: ({ pool }) => pool.count,
    loseNextAnswer: ({ faults }) => (faults.losesAnswer = true),
    hang: ({ faults }) => (faults.hangs = true),
    fail: {
      quota: ({ faults }) => (faults.refusal = [422, { message: 'This would exceed your droplet limit' }]),
      'rate-limited': ({ faults }) => (faults.refusal = [429, { id: 'too_many_requests' }]),
    },
  });
  for (const { name, run } of checks) test(name, run);
});

test('deletes only idle nodes', async () => {
  const { backend, pool, settle } = await start({}, ['gpu-2']);
  expect(await backend.scaleTo(0, createContext())).toEqual({ accepted: 1 });
  settle();
  expect(pool.nodes).toMatchObject([{ name: 'gpu-2' }]);
});

test('hands the minimum back after a restart, and leaves no tag', async () => {
  const { options, pool } = await start(autoscaled);
  await doks(options).scaleTo(8, createContext());
  expect(pool).toMatchObject({ min_nodes: 8, count: 8 });
  for (let call = 0; call < 2; call++) await doks(options).release(createContext());
  expect(pool).toMatchObject({ min_nodes: 3, tags: ['k8s'] });
});

test('takes under 150 lines', () => {
  expect(readFileSync(new URL('doks.ts', import.meta.url), 'utf8').split('\n').length).toBeLessThan(150);
});
