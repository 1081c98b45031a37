import { gke } from '@prescale/backends/gke';
import { clusterPacker, placeholders, scale } from '@prescale/backends/kubernetes';
import { createController } from '@prescale/core/controller';
import { createVirtualClock } from '@prescale/core/testing';
import { seasonalNaive } from '@prescale/predictors';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startGkeIn } from '../packages/backends/src/gke/cluster.fixture.js';
import { documented, kubeConfigFrom } from '../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import { startNodeAutoscaler } from '../packages/backends/src/kubernetes/placeholders/node-autoscaler.fixture.js';
import { CLUSTER_PROGRAMS, startCluster } from './programs/cluster.fixture.js';
import { describeWith } from './programs/process.fixture.js';
import { createWorkload, eventually } from './programs/workload.fixture.js';

const [MINUTE, DAY] = [60_000, 86_400_000];
const GPU = 'nvidia.com/gpu';
const NINE = Date.UTC(2026, 0, 20, 9);
const [NODE_LEAD, POD_LEAD] = [10, 3];

/** Demand that steps up at about nine every day; it is foreseen exactly, from ten days of it as history. */
function morningDemand(low, high, lateMinutes) {
  const sampleAt = (time) => {
    const sinceNine = (((time - NINE - lateMinutes * MINUTE) % DAY) + DAY) % DAY;
    return { time, value: sinceNine < 120 * MINUTE ? high : low };
  };
  const history = async ({ to }) => Array.from({ length: 14_400 }, (_, i) => sampleAt(to - (14_399 - i) * MINUTE));
  return { kind: 'arrivals', read: async ({ now }) => sampleAt(now), history };
}

describeWith(CLUSTER_PROGRAMS, 'two workloads that share a pool, on a real control plane', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  /** Plays a morning minute by minute. `step` lets a minute pass for the nodes, and nothing else brings one. */
  async function playMorning({ namespace, pathOf, listPods }, nodeSelector, backend, step) {
    const kubeConfig = kubeConfigFrom(cluster.kubeconfig);
    const deploy = (name, gpus) => {
      const containers = [{ name, image: 'never-pulled', resources: { limits: { [GPU]: gpus } } }];
      const template = { metadata: { labels: { app: name } }, spec: { nodeSelector, containers } };
      const spec = { replicas: 1, selector: { matchLabels: { app: name } }, template };
      return cluster.kube.create(pathOf('/apis/apps/v1', 'deployments'), { metadata: { name }, spec });
    };
    const workload = (name, demand) => ({
      ...{
        name,
        demand,
        pool: 'l4',
        predictor: seasonalNaive({ period: 'day' }),
        capacityPerReplica: 10,
        lead: `${POD_LEAD}m`,
        maxReplicas: 20,
      },
      backend: scale({ namespace, kind: 'Deployment', name, kubeConfig }),
    });
    const readyPods = async () => {
      const pods = (await listPods()).filter(({ metadata }) => metadata.labels.app && !metadata.deletionTimestamp);
      return pods.filter(({ status }) => status.phase === 'Running').length;
    };

    // The third is somebody else's, and takes room all the same.
    await Promise.all([deploy('chat', 1), deploy('embed', 2), deploy('notebook', 3)]);
    await eventually(async () => expect(await listPods()).toHaveLength(3));
    for (let minute = -60; minute <= -45; minute++) await step(NINE + minute * MINUTE);
    await eventually(async () => expect(await readyPods()).toBe(3));

    const clock = createVirtualClock();
    const controller = createController({
      pools: [{ name: 'l4', backend, packer: clusterPacker({ kubeConfig }), lead: `${NODE_LEAD}m`, maxNodes: 12 }],
      // The pool ends up full, so the larger pods come first: smaller ones may be spread so as to leave them no room.
      workloads: [workload('embed', morningDemand(5, 17, 0)), workload('chat', morningDemand(5, 45, 5))],
      clock,
    });
    const minutes = [];
    for (let minute = -35; minute <= 6; minute++) {
      clock.set(NINE + minute * MINUTE);
      await step(clock.now());
      const { chat, embed, l4 } = await controller.tick();
      // GKE takes one change at a time, so during a ramp some are put off.
      expect([chat, embed, l4].flatMap(({ errors }) => errors).filter(({ code }) => code !== 'busy')).toEqual([]);
      const pods = chat.decision.desired + embed.decision.desired + 1;
      // No time passes here, so a pod that had to wait for a node would wait for ever.
      await eventually(async () => expect(await readyPods(), `at minute ${minute}`).toBe(pods));
      await step(clock.now(), { isSameMinute: true });
      minutes.push({ minute, chat: chat.decision.desired, embed: embed.decision.desired, nodes: l4.decision.desired });
    }

    const at = (minute) => minutes.find((one) => one.minute === minute);
    expect(at(-35)).toMatchObject({ chat: 1, embed: 1, nodes: 2 });
    expect(at(-POD_LEAD).embed).toBeGreaterThanOrEqual(2);
    expect(at(5 - POD_LEAD).chat).toBeGreaterThanOrEqual(5);
    // Pods are not ordered a node lead ahead, and nodes are not bought wildly.
    expect(at(-NODE_LEAD - POD_LEAD)).toMatchObject({ chat: 1, embed: 1 });
    expect(at(-NODE_LEAD - POD_LEAD).nodes).toBeGreaterThan(2);
    expect(at(6).nodes).toBeLessThanOrEqual(Math.ceil((at(6).chat + 2 * at(6).embed + 3) / 4) + 2);
  }

  it.each([
    ['without', undefined],
    ['with', { minNodeCount: 0, maxNodeCount: 12 }],
  ])('have their nodes first on GKE, %s its autoscaler', async (_, autoscaling) => {
    const workload = await createWorkload(cluster);
    const fake = await startGkeIn(cluster, { sizes: [2], autoscaling, devices: { [GPU]: '4' }, unneededSteps: 60 });
    const backend = gke({ ...fake.options, recordNamespace: workload.namespace, operationWait: '0s' });
    const step = (_, { isSameMinute } = {}) => isSameMinute || fake.step();
    await playMorning(workload, backend.nodeLabels, backend, step);
  });

  it('have their nodes first through placeholders, which the real scheduler preempts', async () => {
    const classes = '/apis/scheduling.k8s.io/v1/priorityclasses';
    await cluster.kube.create(classes, documented('prescale-placeholder'));
    onTestFinished(() => cluster.kube.delete(`${classes}/prescale-placeholder`));
    const workload = await createWorkload(cluster);
    const { namespace } = workload;
    const delays = { registerMs: 4 * MINUTE, gpusMs: (NODE_LEAD - 1) * MINUTE };
    const { nodeSelector, step, orders } = startNodeAutoscaler(cluster, namespace, delays);
    const kubeConfig = kubeConfigFrom(cluster.kubeconfig);
    const backend = placeholders({ namespace, name: 'l4', nodeSelector, requests: { [GPU]: 4 }, kubeConfig });
    await playMorning(workload, nodeSelector, backend, step);

    const { items } = await cluster.kube.get(workload.pathOf('/api/v1', 'events'));
    expect(items.filter(({ reason }) => reason === 'Preempted').length).toBeGreaterThan(1);
    // A preemption leaves no pod behind that would order one node more.
    expect(orders.filter(({ at }) => at > NINE)).toEqual([]);
  });
});
