import { placeholders, scale } from '@prescale/backends/kubernetes';
import { createAutoscaler, MINUTE_MS, spill } from '@prescale/core';
import { createVirtualClock, scriptedSource } from '@prescale/core/testing';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import {
  documented,
  kubeConfigFrom,
  withoutWatches,
} from '../../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import { startNodeAutoscaler } from '../../packages/backends/src/kubernetes/placeholders/node-autoscaler.fixture.js';
import { CLUSTER_PROGRAMS, startCluster } from '../programs/cluster.fixture.js';
import { describeWith } from '../programs/process.fixture.js';
import { createWorkload, eventually, NAME } from '../programs/workload.fixture.js';

const SPOT = { capacity: 'spot' };

/** A loop that wants five, on a clock of its own. */
function startLoop(backend) {
  const clock = createVirtualClock(Date.now());
  const policy = { capacityPerReplica: 1, targetUtilization: 1, minReplicas: 5, maxReplicas: 7 };
  const loop = createAutoscaler({ demand: scriptedSource(1), backend, clock, ...policy });
  const spilled = [];
  loop.events$.subscribe(({ code, message }) => code === 'spilled' && spilled.push(message));
  async function after(minutes) {
    clock.set(clock.now() + minutes * MINUTE_MS);
    const { errors, capacity } = await loop.tick();
    expect(errors).toEqual([]);
    return capacity;
  }
  const allReady = () => eventually(async () => expect((await after(0.01)).ready).toBe(5));
  return { after, allReady, spilled };
}

describeWith(CLUSTER_PROGRAMS, 'H4: spill, with no spot nodes to be had', () => {
  withoutWatches();
  let cluster, kubeConfig;
  beforeAll(async () => {
    cluster = await startCluster();
    kubeConfig = kubeConfigFrom(cluster.kubeconfig);
    await cluster.kube.create('/apis/scheduling.k8s.io/v1/priorityclasses', documented('prescale-placeholder'));
  });
  afterAll(() => cluster?.stop());

  it('moves the orders on to another Deployment, and back once there are nodes, with five ready all along', async () => {
    const [spot, onDemand] = [await createWorkload(cluster), await createWorkload(cluster)];
    const { template } = spot.podSet(0);
    await spot.createDeployment(0, { template: { ...template, spec: { ...template.spec, nodeSelector: SPOT } } });
    await onDemand.createDeployment(0);
    const backendOf = ({ namespace }) => scale({ namespace, kind: 'Deployment', name: NAME, kubeConfig });
    const tiers = [
      { name: 'on-demand', price: 3, backend: backendOf(onDemand) },
      { name: 'spot', price: 1, spot: true, backend: backendOf(spot) },
    ];
    const { after, allReady, spilled } = startLoop(spill({ tiers, maxSpot: '100%' }));
    const counts = async () => [await spot.replicas(), await onDemand.replicas()];

    await after(0);
    await eventually(async () => expect(await spot.listPods()).toHaveLength(5));
    await after(14);
    expect(await counts()).toEqual([5, 0]);
    await after(1);
    expect(await counts()).toEqual([0, 5]);
    expect(spilled).toEqual([expect.stringMatching(/^spot is passed over for 5m/)]);
    await allReady();

    await cluster.nodes.add('spot-1', { labels: SPOT, allocatable: { 'nvidia.com/gpu': '8' } });
    onTestFinished(() => cluster.nodes.remove('spot-1'));
    await after(5);
    const ready = [];
    await eventually(async () => {
      ready.push((await after(0.01)).ready);
      expect(await counts()).toEqual([5, 0]);
    });
    expect([Math.min(...ready), await spot.readyPods()]).toEqual([5, 5]);
  });

  it('moves the orders on to other placeholders, and leaves none waiting', async () => {
    const [spot, onDemand] = [await createWorkload(cluster), await createWorkload(cluster)];
    const autoscaler = startNodeAutoscaler(cluster, onDemand.namespace);
    const backendOf = ({ namespace }, nodeSelector) =>
      placeholders({ namespace, name: 'l4', nodeSelector, requests: { 'nvidia.com/gpu': 4 }, kubeConfig });
    const backends = [backendOf(spot, SPOT), backendOf(onDemand, autoscaler.nodeSelector)];
    const { after, allReady } = startLoop(spill({ backends }));

    await after(0);
    await after(14);
    expect([(await spot.listPods()).length, await onDemand.listPods()]).toEqual([5, []]);
    await after(1);
    await autoscaler.step(0);
    await allReady();
    expect([await spot.listPods(), autoscaler.orders.length]).toEqual([[], 5]);
  });
});
