import { backendContract } from '@prescale/core/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLUSTER_PROGRAMS, startCluster } from '../../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { kubeconfigWithRoles } from '../../../../../test/programs/rights.fixture.js';
import { createWorkload, eventually } from '../../../../../test/programs/workload.fixture.js';
import { systemHooks } from '../../shared/system-hooks.fixture.js';
import { contextAt, failureOf } from '../../shared/context.fixture.js';
import { REFUSALS, startFaultyProxy } from '../faulty-proxy.fixture.js';
import { placeholders } from '../index.js';
import { documented, kubeConfigFrom } from '../kubeconfig.fixture.js';
import { startNodeAutoscaler } from './node-autoscaler.fixture.js';

const CLASSES = '/apis/scheduling.k8s.io/v1/priorityclasses';
const HOUR = 3_600_000;

describeWith(CLUSTER_PROGRAMS, 'placeholders, with the rights that the manual gives', () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startCluster();
    await cluster.kube.create(CLASSES, documented('prescale-placeholder'));
  });
  afterAll(() => cluster?.stop());

  async function setUp(options = {}) {
    const workload = await createWorkload(cluster);
    const { namespace } = workload;
    // The pods must also pass the strictest standard of pod security.
    const labels = { 'pod-security.kubernetes.io/enforce': options.isStrict ? 'restricted' : 'privileged' };
    await cluster.kube.patch(`/api/v1/namespaces/${namespace}`, { metadata: { labels } });
    const roles = ['prescale-placeholders', 'prescale-nodes'].map((name) => documented(name));
    const proxy = await startFaultyProxy(kubeConfigFrom(await kubeconfigWithRoles(cluster, namespace, roles)));
    const autoscaler = startNodeAutoscaler(cluster, namespace);
    const { nodeSelector } = autoscaler;
    const { kubeConfig } = proxy;
    const { priorityClassName } = options;
    const requests = { 'nvidia.com/gpu': 4 };
    const backend = placeholders({ namespace, name: 'l4', nodeSelector, requests, priorityClassName, kubeConfig });
    const runWork = (replicas) => {
      const { template } = workload.podSet(replicas);
      return workload.createDeployment(replicas, {
        template: { ...template, spec: { ...template.spec, nodeSelector } },
      });
    };
    const pauseNames = async () =>
      (await workload.listPods()).map(({ metadata }) => metadata.name).filter((name) => name.startsWith('l4-'));
    const observe = (now) => backend.observe(contextAt(now));
    return { ...proxy, backend, workload, autoscaler, runWork, pauseNames, observe };
  }

  describe('the contract of a backend', () => {
    async function start() {
      const system = await setUp({ isStrict: true });
      const { backend, autoscaler, pauseNames, workload } = system;
      const settle = () =>
        eventually(async () => {
          await autoscaler.step(0);
          expect((await workload.listPods()).filter(({ spec }) => !spec.nodeName)).toEqual([]);
        });
      await backend.scaleTo(3, contextAt());
      await settle();
      return { ...system, settle, machines: async () => (await pauseNames()).length };
    }
    const hooks = systemHooks(REFUSALS.filter((code) => code !== 'conflict'));
    for (const { name, run } of backendContract(start, hooks)) it(name, run);
  });

  it('counts a node once as it passes from a placeholder to real pods, and replaces no placeholder', async () => {
    const { backend, autoscaler, runWork, workload, pauseNames, observe } = await setUp();
    await backend.scaleTo(2, contextAt());
    await autoscaler.step(0);
    await runWork(1);
    await eventually(async () => expect(await pauseNames()).toHaveLength(1));
    await eventually(async () => expect(await workload.readyPods()).toBe(2));
    expect(await observe()).toMatchObject({ requested: 2, ready: 2, starting: 0, min: 1 });
    expect(await backend.scaleTo(0, contextAt())).toEqual({ accepted: 1 });
    expect(await pauseNames()).toEqual([]);
  });

  it('orders nothing for pods that already wait for a node', async () => {
    const { backend, runWork, pauseNames, observe } = await setUp();
    await runWork(5);
    await eventually(async () => expect(await observe()).toMatchObject({ requested: 2, ready: 0, starting: 2 }));
    await backend.scaleTo(3, contextAt());
    expect(await pauseNames()).toEqual(['l4-0']);
  });

  it('gives up those that wait before those that hold a node, and reports and withdraws those that wait long', async () => {
    const { backend, autoscaler, pauseNames, observe } = await setUp();
    await backend.scaleTo(1, contextAt());
    await autoscaler.step(0);
    await backend.scaleTo(4, contextAt());
    await backend.scaleTo(3, contextAt());
    expect(await observe()).toMatchObject({ requested: 3, ready: 1, starting: 2, shortfall: undefined });
    const later = Date.now() + 2 * HOUR;
    const shortfall = { count: 2, reason: 'unschedulable', message: expect.stringContaining('nodes are available') };
    await eventually(async () => expect(await observe(later)).toMatchObject({ starting: 0, shortfall }));
    await backend.cancelShortfall(contextAt(later));
    expect(await pauseNames()).toEqual(['l4-0']);
    await backend.release(contextAt());
    expect(await pauseNames()).toEqual([]);
  });

  it('says how to make a missing PriorityClass, and warns of one that cannot work', async () => {
    const { backend } = await setUp({ priorityClassName: 'too-low' });
    expect(await failureOf(() => backend.scaleTo(1, contextAt()))).toMatchObject({
      code: 'not-found',
      message: expect.stringContaining('kubectl create priorityclass too-low --value=-10'),
    });
    await cluster.kube.create(CLASSES, { metadata: { name: 'too-low' }, value: -100 });
    await eventually(() => backend.scaleTo(1, contextAt()));
    const context = contextAt();
    await backend.observe(context);
    expect(context.notices).toMatchObject([{ code: 'priority-class-wrong', message: expect.stringContaining('-100') }]);
  });
});
