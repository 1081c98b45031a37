import { lastValue, MINUTE_MS, systemClock } from '@prescale/core';
import { createController } from '@prescale/core/controller';
import { onTestFinished } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { connectAsKeda } from './client.fixture.js';
import { keda, serveKeda } from './index.js';

export const OURS = { type: 'external', metadata: { workload: 'llama' } };

/** A controller and its server. `replicas` run in a fake cluster, which is not read without them or `named`. One serves 10. */
export async function start({ replicas = undefined, spec = {}, named = {}, ...options } = {}) {
  const world = { now: Date.UTC(2026, 0, 1), demand: 50, replicas, isDown: false, annotations: {} };
  const api = await startServer(({ url: { pathname } }) => {
    if (world.isDown) return { status: 503, body: '' };
    if (pathname.endsWith('/deployments/model/scale')) return { body: { spec: { replicas: world.replicas } } };
    if (pathname.endsWith('/deployments/model')) return { body: { metadata: {} } };
    const object = { scaleTargetRef: { name: 'model' }, triggers: [{ type: 'prometheus' }, OURS], ...spec };
    return {
      body: { metadata: { name: 'llama', annotations: world.annotations }, spec: object, status: world.status },
    };
  });
  const kubeConfig = { getCurrentCluster: () => ({ server: api.url }), applyToHTTPSOptions: async () => {} };
  const backend = keda(
    replicas === undefined || !named ? {} : { namespace: 'ml', name: 'llama', kubeConfig, ...named },
  );
  const read = async ({ now }) =>
    world.demand === undefined ? { missing: 'none' } : { time: now, value: world.demand };
  const workload = {
    name: 'llama',
    demand: { kind: 'arrivals', read },
    predictor: lastValue(),
    backend,
    capacityPerReplica: 10,
    targetUtilization: 1,
    quantile: 0.5,
    maxReplicas: 90,
    ...options,
  };
  const clock = { ...systemClock, now: () => world.now };
  const controller = createController({ clock, workloads: [workload] });
  const events = [];
  controller.events$.subscribe((event) => events.push(event));
  const server = await serveKeda({ controller, port: 0, clock });
  onTestFinished(() => (api.stop(), server.close()));
  const client = connectAsKeda(server.port);

  /** What KEDA is told after each of some ticks, a minute apart. An error is `!`, and no metric is `-`. */
  async function ticks(count = 1) {
    const told = [];
    while (told.length < count) {
      world.now += MINUTE_MS;
      await controller.tick();
      told.push(await client.count().then((answer) => (/^UNAVAILABLE/.test(answer) ? '!' : (answer ?? '-'))));
    }
    return told;
  }
  return { world, api, backend, workload, controller, events, server, client, ticks };
}
