import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../../test/programs/cluster.fixture.js';
import { FROZEN_LABEL, NODE_NAME } from '../../../../../test/programs/kubelet.fixture.js';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { joinCluster } from '../../../../../test/programs/shared-cluster.fixture.js';
import { createWorkload, eventually, NAME } from '../../../../../test/programs/workload.fixture.js';
import { contextAt, failureOf } from '../../shared/context.fixture.js';
import { hpa, scale } from '../index.js';
import { documentedRules, kubeConfigFrom, withEachRightRemoved, withoutWatches } from '../kubeconfig.fixture.js';

const RULES = documentedRules('prescale-scale');
const MODEL_SERVER = { apiVersion: 'example.com/v1', kind: 'ModelServer' };
const MODEL_SERVER_DEFINITION = {
  metadata: { name: 'servers.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'ModelServer', plural: 'servers' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
        subresources: { scale: { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' } },
      },
    ],
  },
};

describeWith(CLUSTER_PROGRAMS, 'scale, on a real control plane', () => {
  withoutWatches();
  let cluster;
  beforeAll(async () => {
    cluster = await joinCluster();
    await cluster.kube.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', MODEL_SERVER_DEFINITION);
  });
  afterAll(() => cluster?.stop());

  /** A namespace, and a backend with `rules`, or else with every right. */
  async function setUp({ rules = undefined, ...target } = {}) {
    const workload = await createWorkload(cluster);
    const kubeConfig = kubeConfigFrom(rules ? await workload.kubeconfigWith(rules) : cluster.kubeconfig);
    const backend = scale({ namespace: workload.namespace, kind: 'Deployment', name: NAME, kubeConfig, ...target });
    const observe = () => backend.observe(contextAt());
    const settlesAt = (count) =>
      eventually(async () =>
        expect(await observe()).toEqual({ requested: count, desired: count, ready: count, starting: 0 }),
      );
    return { ...workload, kubeConfig, observe, settlesAt, scaleTo: (count) => backend.scaleTo(count, contextAt()) };
  }

  it('takes a Deployment up, to zero and back, with only the documented rights', async () => {
    const { createDeployment, scaleTo, settlesAt, readyPods } = await setUp({ rules: RULES });
    await createDeployment(1);
    for (const count of [4, 0, 2]) {
      expect(await scaleTo(count)).toEqual({ accepted: count });
      await settlesAt(count);
      await eventually(async () => expect(await readyPods()).toBe(count));
    }
  });

  it('finds the cluster through KUBECONFIG', async () => {
    vi.stubEnv('KUBECONFIG', cluster.kubeconfig);
    onTestFinished(() => vi.unstubAllEnvs());
    const { createDeployment, scaleTo, replicas } = await setUp({ kubeConfig: undefined });
    await createDeployment(1);
    await scaleTo(3);
    expect(await replicas()).toBe(3);
  });

  it.each([
    ['StatefulSet', '/apis/apps/v1', 'statefulsets', {}],
    ['ReplicationController', '/api/v1', 'replicationcontrollers', { selector: { app: NAME } }],
  ])('scales a %s', async (kind, api, plural, spec) => {
    const { pathOf, podSet, scaleTo, settlesAt, readyPods } = await setUp({ kind });
    await cluster.kube.create(pathOf(api, plural), { metadata: { name: NAME }, spec: { ...podSet(1), ...spec } });
    await scaleTo(3);
    await settlesAt(3);
    expect(await readyPods()).toBe(3);
  });

  it('scales a custom kind, and hands it over to hpa once it has an HPA', async () => {
    const rules = [{ ...RULES[0], apiGroups: ['example.com'], resources: ['servers/scale'] }, ...RULES.slice(1)];
    const { namespace, pathOf, scaleTo, observe, createHpa } = await setUp({ ...MODEL_SERVER, rules });
    const path = pathOf('/apis/example.com/v1', 'servers');
    const object = { ...MODEL_SERVER, metadata: { name: NAME }, spec: { size: 1 }, status: { size: 1 } };
    await eventually(() => cluster.kube.create(path, object));

    expect(await scaleTo(5)).toEqual({ accepted: 5 });
    expect(await observe()).toEqual({ requested: 5, desired: 5, ready: 1, starting: 4, readyIsAssumed: true });

    await createHpa(5, 9, MODEL_SERVER);
    await expect(observe()).rejects.toMatchObject({ code: 'unsupported-target' });
    await hpa({ namespace, name: NAME, kubeConfig: kubeConfigFrom(cluster.kubeconfig) }).scaleTo(7, contextAt());
    expect((await cluster.kube.get(`${path}/${NAME}`)).spec.size).toBe(7);
  });

  it('refuses a target as soon as an HPA owns it, and names the remedy', async () => {
    const { namespace, createDeployment, createHpa, scaleTo, observe, replicas } = await setUp();
    await createDeployment(1);
    await scaleTo(2);
    await createHpa(2, 9);

    const remedy = `hpa: { namespace: ${namespace}, name: ${NAME} }`;
    const error = { code: 'unsupported-target', message: expect.stringContaining(remedy) };
    await expect(scaleTo(5)).rejects.toMatchObject(error);
    await expect(observe()).rejects.toMatchObject(error);
    expect(await replicas()).toBe(2);
  });

  it.each([
    { apiVersion: 'apps/v1', kind: 'StatefulSet' },
    { apiVersion: 'example.com/v1', kind: 'Deployment' },
    { apiVersion: 'apps/v1', kind: 'Deployment', name: 'other' },
  ])('is not put off by an HPA on %j', async (target) => {
    const { createDeployment, createHpa, scaleTo } = await setUp();
    await createDeployment(1);
    await createHpa(1, 9, target);
    expect(await scaleTo(2)).toEqual({ accepted: 2 });
  });

  it("does not count a rollout's surge", async () => {
    const { createDeployment, patchDeployment, settlesAt, readyPods, observe } = await setUp();
    await createDeployment(4, { strategy: { rollingUpdate: { maxSurge: 2, maxUnavailable: 0 } } });
    await settlesAt(4);
    // The new pods become Ready, but not for long enough to replace the old.
    await patchDeployment({ spec: { minReadySeconds: 500, template: { metadata: { labels: { version: 'b' } } } } });

    await eventually(async () => expect(await readyPods()).toBe(6));
    expect(await observe()).toEqual({ requested: 4, desired: 4, ready: 4, starting: 0 });
  });

  it('does not count a terminating pod that is still Ready, or its unready replacement', async () => {
    const { namespace, createDeployment, pathOf, podSet, settlesAt, listPods, readyPods, observe } = await setUp();
    const labelNode = (value) =>
      cluster.kube.patch(`/api/v1/nodes/${NODE_NAME}`, { metadata: { labels: { [namespace]: value } } });
    const { template } = podSet(2);
    template.spec.nodeSelector = { [namespace]: 'welcome' };
    await labelNode('welcome');
    await createDeployment(2, { template });
    await settlesAt(2);
    const pods = pathOf('/api/v1', 'pods');
    const frozen = { metadata: { labels: { [FROZEN_LABEL]: 'true' } } };
    const [{ metadata }] = await listPods();
    await cluster.kube.patch(`${pods}/${metadata.name}`, frozen);
    await labelNode(null);
    await cluster.kube.delete(`${pods}/${metadata.name}`);

    await eventually(async () => expect(await listPods()).toHaveLength(3));
    expect(await readyPods()).toBe(2);
    expect(await observe()).toEqual({ requested: 2, desired: 2, ready: 1, starting: 1, unscheduled: 1 });
  });

  it.each([
    [{}, 'not-found', `"${NAME}" not found`],
    [{ apiVersion: 'nowhere.example.com/v1' }, 'not-found', 'the API nowhere.example.com/v1'],
    [{ apiVersion: 'apps/v1', kind: 'Rollout' }, 'not-found', 'has no kind Rollout'],
    [{ apiVersion: 'apps/v1', kind: 'DaemonSet' }, 'unsupported-target', 'has no /scale subresource'],
  ])('explains a target that it cannot scale: %j', async (target, code, message) => {
    const { observe } = await setUp(target);
    await expect(observe()).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
  });

  const required = withEachRightRemoved(RULES.slice(0, 3)).filter(({ verb }) => verb !== 'watch');
  it.each(required)('names the missing right $verb $resource', async ({ verb, resource, rules }) => {
    const { createDeployment, observe, scaleTo } = await setUp({ rules });
    await createDeployment(1);
    const error = await failureOf(() => observe().then(() => scaleTo(2)));
    expect(error.code).toBe('permission-denied');
    expect(error.message).toContain(`Not allowed to ${verb} ${resource} `);
  });
});
