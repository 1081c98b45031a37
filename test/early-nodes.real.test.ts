import { capacityBuffer, clusterPacker, karpenter, placeholders, scale } from '@prescale/backends/kubernetes';
import { spill } from '@prescale/core';
import { createController } from '@prescale/core/controller';
import { backendContract, createVirtualClock } from '@prescale/core/testing';
import { seasonalNaive } from '@prescale/predictors';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startBufferController } from '../packages/backends/src/kubernetes/capacity-buffer/buffer-controller.fixture.js';
import { REFUSALS, startFaultyProxy } from '../packages/backends/src/kubernetes/faulty-proxy.fixture.js';
import { define, DRA, GPU, hasDefinitions } from '../packages/backends/src/kubernetes/inventory/machines.fixture.js';
import { startKarpenter } from '../packages/backends/src/kubernetes/karpenter/karpenter.fixture.js';
import { documented, kubeConfigFrom } from '../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import { untilQuiet } from '../packages/backends/src/kubernetes/watched.fixture.js';
import { contextAt, failureOf } from '../packages/backends/src/shared/context.fixture.js';
import { systemHooks } from '../packages/backends/src/shared/system-hooks.fixture.js';
import { runProbes } from '../packages/cli/src/check/probe.js';
import { probesOf } from '../packages/cli/src/check/probes.js';
import { CLUSTER_PROGRAMS, startCluster } from './programs/cluster.fixture.js';
import { FROZEN_LABEL } from './programs/kubelet.fixture.js';
import { describeWith } from './programs/process.fixture.js';
import { kubeconfigWithRoles } from './programs/rights.fixture.js';
import { createWorkload, eventually, NAME } from './programs/workload.fixture.js';

const DEFINITIONS = [
  'karpenter.sh_nodepools',
  'karpenter.sh_nodeclaims',
  'autoscaling.x-k8s.io_capacitybuffers',
  'leaderworkerset.x-k8s.io_leaderworkersets',
];
const [MINUTE, DAY] = [60_000, 86_400_000];
const NINE = Date.UTC(2026, 0, 20, 9);
/** In minutes. */
const [NODE_LEAD, POD_LEAD, PEAK] = [10, 3, 5];
const LWS = { apiVersion: 'leaderworkerset.x-k8s.io/v1', kind: 'LeaderWorkerSet' };

const podWith = (gpus, nodeSelector, spec = {}) => ({
  spec: {
    nodeSelector,
    containers: [{ name: 'main', image: 'never-pulled', resources: { limits: { [GPU]: gpus } } }],
    ...spec,
  },
});
const inMinutes = (minutes) => contextAt(Date.now() + minutes * MINUTE);

/** Enough for one replica, and from nine each day for `high`. Ten days of it are history. */
function dailyPeak(high) {
  const sampleAt = (time) => ({ time, value: (((time - NINE) % DAY) + DAY) % DAY < PEAK * MINUTE ? 10 * high : 1 });
  const history = async ({ to }) => Array.from({ length: 14_400 }, (_, i) => sampleAt(to - (14_399 - i) * MINUTE));
  return { kind: 'arrivals', read: async ({ now }) => sampleAt(now), history };
}

describeWith(CLUSTER_PROGRAMS, 'nodes from Karpenter and the Cluster Autoscaler', () => {
  describe.skipIf(!hasDefinitions(DEFINITIONS))('with the real CRDs (needs PRESCALE_REFERENCE_DIR)', () => {
    let cluster, kube, admin, ofBuffer, ofKarpenter, beforeDefinitions;
    let made = 0;
    const bufferOptions = (namespace, nodeSelector, name = 'l4') => ({
      namespace,
      name,
      nodeSelector,
      requests: { [GPU]: 4 },
    });

    beforeAll(async () => {
      cluster = await startCluster();
      [kube, admin] = [cluster.kube, kubeConfigFrom(cluster.kubeconfig)];
      const absent = capacityBuffer({ ...bufferOptions('default', { a: 'b' }), kubeConfig: admin });
      beforeDefinitions = await failureOf(() => absent.observe(contextAt()));

      const expression = "device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'gpu'";
      const accountWith = async (names, change = (role) => role) => {
        const roles = [...names.map((name) => documented(name)), documented('prescale-claims')];
        return kubeconfigWithRoles(cluster, 'default', roles.map(change));
      };
      // Each test has a NodePool of another name.
      const anyName = (role) => ({ ...role, rules: role.rules.map((rule) => ({ ...rule, resourceNames: undefined })) });
      [ofBuffer, ofKarpenter] = await Promise.all([
        accountWith(['prescale-buffer', 'prescale-watch-nodes']),
        accountWith(['prescale-stockouts', 'prescale-karpenter'], anyName),
        ...DEFINITIONS.map((name) => define(cluster, name)),
        kube.create(`${DRA}/deviceclasses`, {
          metadata: { name: 'gpu.nvidia.com' },
          spec: { selectors: [{ cel: { expression } }] },
        }),
        kube.create('/apis/scheduling.k8s.io/v1/priorityclasses', documented('prescale-placeholder')),
      ]);
    });
    afterAll(() => cluster?.stop());

    /** A backend with only the rights on its page, behind a faulty proxy. */
    async function behindProxy(kubeconfig, create, system) {
      const proxy = await startFaultyProxy(kubeConfigFrom(kubeconfig));
      const backend = create(proxy.kubeConfig);
      const sees = (expected, context = contextAt()) =>
        eventually(async () => expect(await backend.observe(context)).toMatchObject(expected));
      async function reach(count) {
        await backend.scaleTo(count, contextAt());
        await system.step(Date.now());
        await sees({ ready: Math.min(count, system.cloud.stock) });
      }
      async function addPod(nodeName, gpus = 1, phase = 'Running') {
        const [pods, name] = ['/api/v1/namespaces/default/pods', `pod-${made++}`];
        const metadata = { name, labels: { [FROZEN_LABEL]: 'yes' } };
        await kube.create(pods, { metadata, ...podWith(gpus, system.labels, { nodeName }) });
        await kube.patch(`${pods}/${name}/status`, { status: { phase } });
        return name;
      }
      return { ...system, ...proxy, backend, again: () => create(proxy.kubeConfig), sees, reach, addPod };
    }
    async function withKarpenter(spec = { replicas: 0 }, ofMachines = {}) {
      const nodePool = `pool-${made++}`;
      const system = await startKarpenter(cluster, nodePool, spec, ofMachines);
      return behindProxy(ofKarpenter, (kubeConfig) => karpenter({ nodePool, kubeConfig }), system);
    }
    function withBuffer(ofMachines = {}, more = {}) {
      const name = `buffer-${made++}`;
      const system = startBufferController(cluster, 'default', name, ofMachines);
      const options = { ...bufferOptions('default', system.labels, name), ...more };
      return behindProxy(ofBuffer, (kubeConfig) => capacityBuffer({ ...options, kubeConfig }), { ...system, options });
    }

    describe.each([
      [
        'karpenter',
        (ofMachines) => withKarpenter(undefined, ofMachines),
        async ({ pool }) => (await pool()).spec.replicas,
      ],
      [
        'capacityBuffer',
        (ofMachines) => withBuffer(ofMachines, { requests: undefined }),
        async ({ buffer }) => (await buffer())?.spec.replicas ?? 0,
      ],
    ])('%s', (_, start, countOf) => {
      const rig = async () => {
        const system = await start();
        return { ...system, settle: () => system.step(Date.now()), machines: () => countOf(system) };
      };
      describe('keeps the contract of a backend', () => {
        for (const { name, run } of backendContract(rig, systemHooks(REFUSALS))) it(name, run);
      });

      it('makes no request in a quiet round, nor does the packer beside it, and passes its check', async () => {
        const { backend, reach, addPod, machines, reads, kubeConfig } = await start();
        await reach(2);
        await addPod(machines.names()[0]);
        await untilQuiet(reads, [backend], { requested: 2, ready: 2, min: 1 });
        const packer = clusterPacker({ kubeConfig });
        const request = { ...backend, shapes: { a: { requests: { [GPU]: 1 } } } };
        const observe = async (context) => ({ nodes: (await packer.survey(request, context)).nodesFor({ a: 4 }) });
        await untilQuiet(reads, [{ observe }], { nodes: 2 });
        expect(await backend.check(contextAt())).toEqual([]);
      });

      it('takes a node for starting until it has its cards', async () => {
        const { backend, step, sees } = await start({ bootMs: 2 * MINUTE });
        await backend.scaleTo(1, contextAt());
        for (const minute of [0, 1]) await step(minute * MINUTE);
        expect(await backend.observe(contextAt())).toMatchObject({ ready: 0, starting: 1 });
        await step(2 * MINUTE);
        await sees({ ready: 1, starting: 0 });
      });
    });

    describe('karpenter', () => {
      it('never goes below the nodes in use, nor lets a finished pod cost a busy node', async () => {
        const { backend, reach, addPod, machines, step, sees } = await withKarpenter({
          replicas: 0,
          limits: { nodes: 6 },
        });
        await reach(4);
        const [first, second, third] = machines.names();
        await Promise.all([addPod(first), addPod(second), addPod(third, 0, 'Succeeded')]);
        expect(await backend.scaleTo(0, contextAt())).toEqual({ accepted: 3 });
        await step(Date.now());
        expect(machines.names()).toEqual([first, second, third]);
        const context = contextAt();
        await sees({ requested: 3, min: 3, max: 6 }, context);
        expect(context.notices).toMatchObject([
          { code: 'karpenter-nodes-held', message: expect.stringContaining(third) },
        ]);
      });

      it.each([
        ['InsufficientInstanceCapacity', 'stockout'],
        ['VcpuLimitExceeded', 'quota'],
      ])('sees %s although the claims are gone, and withdraws just those', async (error, reason) => {
        const [{ backend, again, reach, cloud, sees }, other] = [
          await withKarpenter(),
          await withKarpenter({ replicas: 2 }),
        ];
        Object.assign(cloud, { stock: 1, error });
        await reach(3);
        const shortfall = { count: 2, reason, message: `insufficient capacity, with fleet error(s), ${error}` };
        await sees({ requested: 3, ready: 1, starting: 0, shortfall });
        expect(await again().observe(contextAt())).toMatchObject({ shortfall });
        expect(await other.backend.observe(contextAt())).toMatchObject({ starting: 2, shortfall: undefined });
        await backend.cancelShortfall(contextAt());
        expect(await backend.observe(contextAt())).toMatchObject({ requested: 1, shortfall: undefined });
        await backend.scaleTo(2, inMinutes(1));
        expect(await backend.observe(inMinutes(1))).toMatchObject({ starting: 1, shortfall: undefined });
      });

      it('names the feature gate when no claim is made', async () => {
        const { backend } = await withKarpenter({ replicas: 2 });
        expect(await backend.observe(contextAt())).toMatchObject({ starting: 2 });
        const later = inMinutes(3);
        expect(await backend.observe(later)).toMatchObject({ starting: 0, shortfall: { count: 2 } });
        const message = expect.stringContaining('StaticCapacity');
        expect(later.notices).toMatchObject([{ code: 'karpenter-ignores-replicas', message }]);
      });

      it('refuses a dynamic NodePool, and reports one that is not ready', async () => {
        const dynamic = await withKarpenter({});
        await expect(dynamic.backend.scaleTo(1, contextAt())).rejects.toThrow('capacityBuffer or placeholders');
        const { backend, path } = await withKarpenter();
        const condition = { type: 'Ready', status: 'False', reason: 'No', message: 'NodeClassReady=False' };
        await kube.patch(`${path}/status`, {
          status: { conditions: [{ ...condition, lastTransitionTime: new Date() }] },
        });
        expect(await backend.check(contextAt())).toMatchObject([{ level: 'error', code: 'karpenter-pool-unready' }]);
      });

      it.each([
        ['the original', undefined, 1],
        ['what someone has set since', 3, 3],
      ])('hands back %s, also after a restart, and then writes no more', async (_, byHand, replicas) => {
        const { backend, again, path, pool, writes } = await withKarpenter({ replicas: 1 });
        for (const count of [4, 5]) await backend.scaleTo(count, contextAt());
        if (byHand) await kube.patch(path, { spec: { replicas: byHand } });
        const restarted = again();
        await restarted.release(contextAt());
        const [{ metadata, spec }, before] = [await pool(), writes()];
        await restarted.release(contextAt());
        expect([spec.replicas, metadata.annotations, writes()]).toEqual([replicas, undefined, before]);
      });
    });

    describe('capacityBuffer', () => {
      it('names placeholders where the API is missing, and where no controller acts', async () => {
        const message = expect.stringContaining('placeholders backend');
        expect(beforeDefinitions).toMatchObject({ code: 'not-found', message });
        const { backend, again, step, sees } = await withBuffer();
        expect(await backend.check(contextAt())).toMatchObject([{ level: 'info', code: 'buffer-untried' }]);
        await backend.scaleTo(2, contextAt());
        expect(await backend.observe(contextAt())).toMatchObject({ starting: 2, shortfall: undefined });
        const later = inMinutes(3);
        expect(await again().observe(later)).toMatchObject({ starting: 0, shortfall: { count: 2, message } });
        expect(later.notices).toMatchObject([{ code: 'buffer-ignored', message }]);
        await step(Date.now());
        await sees({ ready: 2, shortfall: undefined }, later);
      });

      it('lowers the buffer as pods fill it, and keeps the count', async () => {
        const { backend, reach, addPod, machines, sees, buffer } = await withBuffer();
        await reach(3);
        await addPod(machines.names()[0]);
        await sees({ requested: 3, ready: 3, min: 1, unsettled: true });
        await backend.scaleTo(3, contextAt());
        expect((await buffer()).spec.replicas).toBe(2);
        expect(await backend.observe(contextAt())).toMatchObject({ requested: 3, unsettled: false });
        expect(await backend.scaleTo(0, contextAt())).toEqual({ accepted: 1 });
      });

      it('brings a node although a large one has room for a chunk beside its work', async () => {
        const { reach, addPod, machines, sees } = await withBuffer({ cards: 8 });
        await reach(1);
        await addPod(machines.names()[0]);
        await sees({ min: 1 });
        await reach(2);
        expect(machines.names()).toHaveLength(2);
      });

      it('reports and withdraws the nodes that do not come', async () => {
        const { backend, reach, cloud, sees } = await withBuffer();
        cloud.stock = 1;
        await reach(3);
        await sees({ starting: 2, shortfall: undefined }, inMinutes(19));
        await sees({ starting: 0, shortfall: { count: 2, reason: 'unschedulable' } }, inMinutes(21));
        await backend.cancelShortfall(inMinutes(21));
        expect(await backend.observe(inMinutes(21))).toMatchObject({ requested: 1, shortfall: undefined });
      });

      it('follows new options, mends a lost template, and leaves nothing behind', async () => {
        const { reach, options, template, buffer, step, writes, kubeConfig } = await withBuffer();
        await reach(1);
        const changed = capacityBuffer({ ...options, requests: { [GPU]: 2 }, kubeConfig });
        for (const isLost of [false, true]) {
          if (isLost) await kube.delete(`/api/v1/namespaces/default/podtemplates/prescale-${options.name}`);
          await step(Date.now());
          await eventually(async () => expect(await changed.observe(contextAt())).toMatchObject({ unsettled: true }));
          await changed.scaleTo(1, contextAt());
          expect((await template()).spec.containers[0].resources.limits).toEqual({ [GPU]: '2' });
        }
        await changed.release(contextAt());
        const before = writes();
        await changed.release(contextAt());
        expect([await buffer(), await template(), writes()]).toEqual([undefined, undefined, before]);
      });

      it("leaves someone else's buffer alone", async () => {
        const { backend, buffers, options, writes } = await withBuffer();
        const kind = { apiVersion: 'autoscaling.x-k8s.io/v1beta1', kind: 'CapacityBuffer' };
        await kube.create(buffers, { ...kind, metadata: { name: options.name }, spec: { replicas: 1 } });
        await expect(backend.scaleTo(2, contextAt())).rejects.toThrow('not made by prescale');
        await expect(backend.release(contextAt())).rejects.toThrow('not made by prescale');
        expect(writes()).toBe(0);
      });
    });

    /** A LeaderWorkerSet, and a stand-in for its controller, which keeps the pods of each group. */
    async function startGroups({ namespace, pathOf, listPods }, leaderWorkerTemplate) {
      const { size, workerTemplate, leaderTemplate = workerTemplate } = leaderWorkerTemplate;
      const [sets, pods] = [pathOf(`/apis/${LWS.apiVersion}`, 'leaderworkersets'), pathOf('/api/v1', 'pods')];
      const [path, prefix] = [`${sets}/${NAME}`, 'leaderworkerset.sigs.k8s.io'];
      await kube.create(sets, { ...LWS, metadata: { name: NAME }, spec: { replicas: 1, leaderWorkerTemplate } });
      onTestFinished(() => kube.delete(`${pods}?gracePeriodSeconds=0`));

      async function step() {
        const [{ replicas }, present] = [(await kube.get(path)).spec, await listPods()];
        const groupOf = ({ metadata }) => Number(metadata.labels[`${prefix}/group-index`]);
        for (const pod of present)
          if (groupOf(pod) >= replicas) await kube.delete(`${pods}/${pod.metadata.name}?gracePeriodSeconds=0`);
        for (let at = present.length; at < replicas * size; at++) {
          const [group, worker] = [Math.floor(at / size), at % size];
          const labels = {
            [`${prefix}/name`]: NAME,
            [`${prefix}/group-index`]: `${group}`,
            [`${prefix}/worker-index`]: `${worker}`,
          };
          await kube.create(pods, {
            ...(worker ? workerTemplate : leaderTemplate),
            metadata: { name: `${NAME}-${at}`, labels },
          });
        }
        const readyReplicas = Math.floor(present.filter(({ status }) => status.phase === 'Running').length / size);
        const hpaPodSelector = `${prefix}/name=${NAME},${prefix}/worker-index=0`;
        await kube.patch(`${path}/status`, { status: { replicas, readyReplicas, hpaPodSelector } });
      }
      await step();
      return { step, backend: scale({ ...LWS, namespace, name: NAME, kubeConfig: admin }) };
    }

    async function deploy({ namespace, createDeployment }, template, replicas = 1) {
      await createDeployment(replicas, { template: { ...template, metadata: { labels: { app: NAME } } } });
      return { backend: scale({ namespace, kind: 'Deployment', name: NAME, kubeConfig: admin }) };
    }

    const specOf = (nodes, pods, replicas, demand = dailyPeak(replicas)) => ({
      pools: [
        {
          name: 'gpus',
          backend: nodes,
          packer: clusterPacker({ kubeConfig: admin }),
          lead: `${NODE_LEAD}m`,
          releaseAfter: '2m',
          maxNodes: 20,
        },
      ],
      workloads: [
        {
          ...{ name: NAME, pool: 'gpus', backend: pods, demand, predictor: seasonalNaive({ period: 'day' }) },
          ...{ capacityPerReplica: 10, lead: `${POD_LEAD}m`, releaseAfter: '2m', maxReplicas: replicas },
        },
      ],
    });

    /** Plays a peak minute by minute. Gives the most nodes, those that were ready when its first pod came, and the last. */
    async function playPeak({ listPods }, system, nodes, target, { replicas, size = 1 }) {
      const clock = createVirtualClock();
      const controller = createController({ ...specOf(nodes, target.backend, replicas), clock });
      const running = (count) =>
        eventually(async () => {
          await target.step?.();
          expect((await listPods()).map(({ status }) => status.phase)).toEqual(Array(count * size).fill('Running'));
        });
      await eventually(async () => expect(await listPods()).toHaveLength(size));
      for (const minute of [-60, -50]) await system.step(NINE + minute * MINUTE);
      await running(1);

      const minutes = [];
      for (let minute = -25; minute <= PEAK + 15; minute++) {
        clock.set(NINE + minute * MINUTE);
        await system.step(clock.now());
        const frames = await controller.tick();
        expect(Object.values(frames).flatMap(({ errors }) => errors)).toEqual([]);
        const { desired } = frames[NAME].decision;
        // No time passes here, so a pod that had to wait for a node would wait for ever.
        await running(desired);
        // An autoscaler sees the new pods before the pool's next tick does.
        await system.step(clock.now());
        minutes.push({ minute, desired, ready: system.machines.ready(), billed: system.machines.names().length });
      }
      expect(minutes.find(({ minute }) => minute === -POD_LEAD).desired).toBe(replicas);
      expect(minutes.find(({ minute }) => minute === -NODE_LEAD).desired).toBe(1);
      const billed = minutes.map(({ billed }) => billed);
      return {
        first: billed[0],
        ready: minutes.find(({ desired }) => desired === replicas).ready,
        most: Math.max(...billed),
        last: billed.at(-1),
      };
    }

    const bootMs = (NODE_LEAD - 1) * MINUTE;
    const partsOf = async (spec) => {
      const probes = probesOf({ scaled: spec, warningsOf: () => [], hpaOf: () => undefined });
      return Promise.all(runProbes(probes.filter(({ part }) => ['replica', 'packer'].includes(part))));
    };

    it.each([
      ['asks for nothing', undefined, 4],
      // For the one tick that the buffer lags behind the pods, the autoscaler orders its three nodes again.
      ['asks for whole nodes', { [GPU]: 4 }, 7],
    ])("has nodes ready before a peak's pods, and gone after it, by a buffer that %s", async (_, requests, most) => {
      const workload = await createWorkload(cluster);
      const system = startBufferController(cluster, workload.namespace, 'l4', { bootMs });
      const nodes = capacityBuffer({
        ...bufferOptions(workload.namespace, system.labels),
        requests,
        kubeConfig: admin,
      });
      const target = await deploy(workload, podWith(4, system.labels));
      expect(await playPeak(workload, system, nodes, target, { replicas: 4 })).toEqual({
        first: 1,
        ready: 4,
        most,
        last: 1,
      });
    });

    it('H3: gives 4 groups of two 8-GPU pods their 8 nodes before a peak, and check says so', async () => {
      const workload = await createWorkload(cluster);
      const system = await startKarpenter(cluster, 'h100', { replicas: 2 }, { cards: 8, bootMs });
      const nodes = karpenter({ nodePool: 'h100', kubeConfig: admin });
      const groups = await startGroups(workload, { size: 2, workerTemplate: podWith(8, system.labels) });
      expect(await playPeak(workload, system, nodes, groups, { replicas: 4, size: 2 })).toEqual({
        first: 2,
        ready: 8,
        most: 8,
        last: 2,
      });
      expect(await partsOf(specOf(nodes, groups.backend, 4))).toMatchObject([
        {
          summary: `asks for 8 ${GPU}, and 1 worker for 8 ${GPU} each`,
          notices: [{ code: 'gpus-undercounted', message: expect.stringContaining('Set gpusPerReplica to 16') }],
        },
        { status: 'ok', summary: "8 nodes at the workloads' maximums" },
      ]);
    });

    it("has a peak's nodes come from a dearer NodePool while spot has none", async () => {
      const workload = await createWorkload(cluster);
      const spot = await startKarpenter(cluster, 'spot', { replicas: 0 }, { bootMs });
      const onDemand = await startKarpenter(cluster, 'on-demand', { replicas: 1 }, { bootMs: bootMs - 2 * MINUTE });
      spot.cloud.stock = 0;
      const backendOf = (nodePool) => karpenter({ nodePool, kubeConfig: admin });
      const tiers = [
        { name: 'spot', price: 1, spot: true, backend: backendOf('spot') },
        { name: 'on-demand', price: 3, backend: backendOf('on-demand') },
      ];
      const nodeLabels = { 'karpenter.sh/initialized': 'true' };
      const both = { machines: onDemand.machines, step: (now) => Promise.all([spot.step(now), onDemand.step(now)]) };
      const target = await deploy(workload, podWith(4, nodeLabels));
      const played = await playPeak(workload, both, { ...spill({ tiers }), nodeLabels }, target, { replicas: 4 });
      expect([played, (await spot.pool()).spec.replicas]).toEqual([{ first: 1, ready: 4, most: 4, last: 1 }, 0]);
    });

    it('packs a leader that differs from its workers, and sees a group whose workers wait', async () => {
      const workload = await createWorkload(cluster);
      const { labels, step } = await startKarpenter(cluster, 'mixed', { replicas: 1 });
      await step(0);
      const template = { size: 4, leaderTemplate: podWith(0, labels), workerTemplate: podWith(2, labels) };
      const { backend } = await startGroups(workload, template);
      const waiting = { unscheduled: 1, shortfall: { count: 1, reason: 'unschedulable' } };
      await eventually(async () =>
        expect((await workload.listPods()).filter(({ spec }) => spec.nodeName)).toHaveLength(3),
      );
      await eventually(async () => expect(await backend.observe(inMinutes(20))).toMatchObject(waiting));
      const request = { shapes: { [NAME]: await backend.replicaShape(contextAt()) }, nodeLabels: labels };
      const { nodesFor } = await clusterPacker({ kubeConfig: admin }).survey(request, contextAt());
      expect([0, 1, 2, 3].map((count) => nodesFor({ [NAME]: count }))).toEqual([0, 2, 3, 5]);
    });

    it("counts the GPUs that pods claim, its own and another's", async () => {
      const workload = await createWorkload(cluster);
      const system = await startKarpenter(cluster, 'claimed', { replicas: 1 }, { bootMs, byClaim: true });
      const nodes = karpenter({ nodePool: 'claimed', kubeConfig: admin });
      async function claiming(namespace, name, exactly) {
        const requests = [{ name: 'gpu', exactly: { deviceClassName: 'gpu.nvidia.com', ...exactly } }];
        await kube.create(`${DRA}/namespaces/${namespace}/resourceclaimtemplates`, {
          metadata: { name },
          spec: { spec: { devices: { requests } } },
        });
        const containers = [{ name, image: 'never-pulled', resources: { claims: [{ name: 'gpu' }] } }];
        return podWith(0, system.labels, {
          containers,
          resourceClaims: [{ name: 'gpu', resourceClaimTemplateName: name }],
        });
      }
      const target = await deploy(workload, await claiming(workload.namespace, 'four', { count: 4 }));
      expect(await playPeak(workload, system, nodes, target, { replicas: 3 })).toEqual({
        first: 1,
        ready: 3,
        most: 3,
        last: 1,
      });

      await kube.create('/api/v1/namespaces/default/pods', {
        metadata: { name: 'notebook' },
        ...(await claiming('default', 'one', {})),
      });
      onTestFinished(() => kube.delete('/api/v1/namespaces/default/pods/notebook?gracePeriodSeconds=0'));
      const summaries = [`asks for 4 ${GPU} by claim`, "4 nodes at the workloads' maximums"];
      await eventually(async () =>
        expect((await partsOf(specOf(nodes, target.backend, 3))).map(({ summary }) => summary)).toEqual(summaries),
      );

      const blind = await kubeconfigWithRoles(cluster, 'default', [documented('prescale-packer')]);
      const [packer, context] = [clusterPacker({ kubeConfig: kubeConfigFrom(blind) }), contextAt()];
      const shapes = { [NAME]: await target.backend.replicaShape(context) };
      await expect(packer.survey({ ...nodes, shapes }, context)).rejects.toThrow('Not allowed to list deviceclasses');
      await packer.survey({ ...nodes, shapes: {} }, context);
      expect(context.notices.map(({ code }) => code)).toContain('claims-unread');
    });

    async function withPlaceholders(sizes) {
      const workload = await createWorkload(cluster);
      const labels = { pool: workload.namespace };
      for (const [at, cards] of sizes.entries()) {
        await cluster.nodes.add(`${labels.pool}-${at}`, { labels, allocatable: { [GPU]: `${cards}` } });
        onTestFinished(() => cluster.nodes.remove(`${labels.pool}-${at}`));
      }
      const nodes = placeholders({ ...bufferOptions(workload.namespace, labels), kubeConfig: admin });
      const pauses = async () => (await workload.listPods()).filter(({ metadata }) => !metadata.labels.app);
      return { workload, labels, nodes, pauses };
    }

    const alone = (nodes) => nodes;
    function spilling(nodes, { namespace }) {
      const other = placeholders({ ...bufferOptions(namespace, nodes.nodeLabels, 'other'), kubeConfig: admin });
      return spill({ backends: [nodes, other] });
    }

    it.each([
      [[4, 2, 1], alone],
      [[1], alone],
      [[8, 1], alone],
      [[1], spilling],
    ])('H5: asks for 16 GPUs for 16 replicas, beside nodes of %j (%#)', async (sizes, over) => {
      const { workload, labels, nodes, pauses } = await withPlaceholders(sizes);
      const { backend } = await deploy(workload, podWith(1, labels), 0);
      // The replicas are wanted, and their pods do not exist yet.
      const observe = async () => ({ requested: 16, desired: 16, ready: 16, starting: 0 });
      const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 160 }) };
      const clock = createVirtualClock(NINE);
      const controller = createController({
        ...specOf(over(nodes, workload), { ...backend, observe }, 16, demand),
        clock,
      });
      for (let minute = 0; minute < 10; minute++, await clock.advance('1m')) await controller.tick();
      expect((await pauses()).map(({ spec }) => spec.containers[0].resources.limits[GPU])).toEqual([
        '4',
        '4',
        '4',
        '4',
      ]);
    });

    it('keeps a placeholder that fits beside the work on a large node, so that the next brings one', async () => {
      const { workload, labels, nodes, pauses } = await withPlaceholders([8]);
      await deploy(workload, podWith(1, labels));
      await eventually(async () => expect(await workload.readyPods()).toBe(1));
      await nodes.scaleTo(2, contextAt());
      await eventually(async () => expect(await nodes.observe(contextAt())).toMatchObject({ requested: 1 }));
      await nodes.scaleTo(2, contextAt());
      expect(await nodes.observe(contextAt())).toMatchObject({ requested: 2, starting: 1, unsettled: false });
      expect(await pauses()).toHaveLength(2);
      await nodes.scaleTo(1, contextAt());
      await eventually(async () => expect(await pauses()).toEqual([]));
    });
  });
});
