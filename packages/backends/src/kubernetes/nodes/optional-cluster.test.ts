import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt } from '../../shared/context.fixture.js';
import { createApi } from '../client/api.js';
import { viewCluster } from './optional-cluster.js';

const viewOf = (cluster) =>
  viewCluster(createApi({ getCurrentCluster: () => cluster, applyToHTTPSOptions: async () => {} }), {}, contextAt());

it('takes a kubeconfig that names no cluster for the absence of one', async () => {
  expect(await viewOf(null)).toMatchObject({ isAbsent: true });
});

// Without a cluster, nodes are deleted undrained.
it.each([400, 403, 404, 422, 500])('does not take a %i for that', async (status) => {
  const { url, stop } = await startServer(() => ({ status, body: {} }));
  onTestFinished(stop);
  expect(await viewOf({ server: url })).toEqual({ isAbsent: false, problem: expect.stringContaining(`${status}`) });
});
