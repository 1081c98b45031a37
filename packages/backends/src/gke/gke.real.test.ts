import { MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { CLUSTER_PROGRAMS, startCluster } from '../../../../test/programs/cluster.fixture.js';
import { FROZEN_LABEL } from '../../../../test/programs/kubelet.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { eventually } from '../../../../test/programs/workload.fixture.js';
import { startFakeAck } from '../ack/fake-ack.fixture.js';
import { ack } from '../ack/index.js';
import { startFakeAws } from '../asg/fake-aws.fixture.js';
import { asg } from '../asg/index.js';
import { startFaultyProxy } from '../kubernetes/faulty-proxy.fixture.js';
import { documented, kubeConfigFrom } from '../kubernetes/kubeconfig.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { startGkeIn } from './cluster.fixture.js';
import { startGke } from './container.fixture.js';
import { gke } from './index.js';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const ACCOUNTS = '/api/v1/namespaces/default/serviceaccounts';
const ROLES = ['prescale-gke', 'prescale-record'].map(documented);

describeWith(CLUSTER_PROGRAMS, 'cloud backends, on a real control plane', () => {
  let cluster, kube, kubeConfig;
  let serial = 0;

  // Every backend here has the manual's roles and nothing else.
  beforeAll(async () => {
    ({ kube } = cluster = await startCluster());
    await kube.create(ACCOUNTS, { metadata: { name: 'prescale' } });
    const subjects = [{ kind: 'ServiceAccount', name: 'prescale', namespace: 'default' }];
    for (const role of ROLES) {
      const { kind, metadata, rules } = role;
      const path = kind === 'Role' ? `${RBAC}/namespaces/${metadata.namespace}/role` : `${RBAC}/clusterrole`;
      await kube.create(`${path}s`, role);
      await kube.create(`${path}bindings`, { metadata, subjects, roleRef: { kind, name: metadata.name } });
      const resourceAttributes = {
        namespace: metadata.namespace,
        resource: rules[0].resources[0],
        verb: rules[0].verbs[0],
      };
      const review = { spec: { user: 'system:serviceaccount:default:prescale', resourceAttributes } };
      const ask = () => kube.create('/apis/authorization.k8s.io/v1/subjectaccessreviews', review);
      await eventually(async () => expect((await ask()).status.allowed).toBe(true));
    }
    const { status } = await kube.create(`${ACCOUNTS}/prescale/token`, { spec: {} });
    kubeConfig = kubeConfigFrom(cluster.kubeconfigFor(status.token));
    await eventually(() => kube.get('/api/v1/namespaces/kube-system/serviceaccounts/default'));
  });
  afterAll(() => cluster?.stop());

  async function setUp(world = {}) {
    const fake = await startGkeIn(cluster, { nodePool: `pool${++serial}`, ...world });
    const restart = (options = {}) => gke({ ...fake.options, kubeConfig, ...options });
    const [backend, context] = [restart(), contextAt()];
    const scaleTo = async (count) => (await backend.scaleTo(count, context)).accepted;
    return { ...fake, backend, restart, context, scaleTo, observe: () => backend.observe(context) };
  }

  async function addPod(nodeName, { namespace = 'default', ...metadata } = {}) {
    const [name, pods] = [`pod-${++serial}`, `/api/v1/namespaces/${namespace}/pods`];
    await kube.create(pods, {
      metadata: { name, ...metadata },
      spec: { nodeName, containers: [{ name, image: 'none' }] },
    });
    const path = `${pods}/${name}`;
    await eventually(async () => expect((await kube.get(path)).status.phase).toBe('Running'));
    return path;
  }

  /** One of the cluster's own pods, which a drain moves. It stays until it is thawed. */
  async function addService(nodeName, labels = {}) {
    const { metadata } = await kube.get('/api/v1/namespaces/kube-system');
    const ownerReferences = [{ apiVersion: 'v1', kind: 'Namespace', name: metadata.name, uid: metadata.uid }];
    const path = await addPod(nodeName, { namespace: 'kube-system', ownerReferences, labels });
    const freeze = (value) => kube.patch(path, { metadata: { labels: { [FROZEN_LABEL]: value } } });
    await freeze('true');
    return { path, thaw: () => freeze(null) };
  }

  const isCordoned = async (name) => (await kube.get(`/api/v1/nodes/${name}`)).spec.unschedulable === true;

  it('counts a node as starting until it has its GPUs', async () => {
    const { scaleTo, step, observe, usable, context } = await setUp({ sizes: [1] });
    await scaleTo(2);
    await step(7);
    expect((await kube.get(`/api/v1/nodes?labelSelector=cloud.google.com/gke-nodepool`)).items).toHaveLength(2);
    expect(await observe()).toEqual({ isFloor: false, requested: 2, desired: 2, ready: 1, starting: 1 });
    await step();
    expect(usable()).toHaveLength(2);
    expect(await observe()).toEqual({ isFloor: false, requested: 2, desired: 2, ready: 2, starting: 0 });
    expect(context.notices).toEqual([]);
  });

  it('reports a Ready node that never shows them, after a restart too, and does not delete it', async () => {
    const { scaleTo, step, observe, state, names, context, backend, restart } = await setUp({ sizes: [1] });
    await scaleTo(2);
    await step();
    const [good, bad] = names();
    state.driverless = [bad];
    await step(9);
    expect(await observe()).toMatchObject({ ready: 1, starting: 1 });
    context.now = Date.now() + 31 * MINUTE_MS;
    const shortfall = { count: 1, reason: 'unschedulable', message: expect.stringContaining('no accelerator') };
    for (const each of [backend, restart()])
      expect(await each.observe(context)).toMatchObject({ starting: 0, shortfall });
    await backend.cancelShortfall(context);
    await step();
    expect(names()).toEqual([good, bad]);
  });

  it('counts a node whose GPUs are claimed dynamically as ready', async () => {
    const labels = {
      'cloud.google.com/gke-accelerator': 'nvidia-l4',
      'cloud.google.com/gke-nvidia-gpu-dra-driver': 'true',
    };
    const { observe, context } = await setUp({ sizes: [1], labels, devices: {} });
    context.now += 31 * MINUTE_MS;
    expect(await observe()).toEqual({ isFloor: false, requested: 1, desired: 1, ready: 1, starting: 0 });
  });

  it('cancels an instance that never joined, but not a node that lost its label, nor a Ready one with an old error', async () => {
    const { backend, observe, context, step, names, instances } = await setUp({ sizes: [3] });
    const [unlabelled, erring, absent] = names();
    await kube.patch(`/api/v1/nodes/${unlabelled}`, {
      metadata: { labels: { 'cloud.google.com/gke-nodepool': null } },
    });
    await cluster.nodes.remove(absent);
    const lastAttempt = { errors: { errors: [{ code: 'QUOTA_EXCEEDED' }] } };
    Object.assign(instances()[1], { currentAction: 'RECREATING', instanceStatus: 'REPAIRING', lastAttempt });
    await observe();
    context.now += 31 * MINUTE_MS;
    await backend.cancelShortfall(context);
    await cluster.nodes.add(absent, {});
    await step();
    expect(names()).toEqual([unlabelled, erring]);
  });

  it("marks busy nodes for the Cluster Autoscaler until they are idle, and leaves an operator's mark", async () => {
    const DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
    const { restart, context, names } = await setUp({ autoscaling: { minNodeCount: 1, maxNodeCount: 9 } });
    const busy = names().slice(0, 2);
    await kube.patch(`/api/v1/nodes/${busy[1]}`, { metadata: { annotations: { [DISABLED]: 'true' } } });
    const backend = () => restart({ busyHosts: { busyHosts: async () => busy } });
    const markOf = async (name) => (await kube.get(`/api/v1/nodes/${name}`)).metadata.annotations?.[DISABLED];
    const marks = () => Promise.all(names().map(markOf));
    expect(await backend().observe(context)).toMatchObject({ unsettled: true });
    await backend().scaleTo(1, context);
    expect(await backend().observe(context)).not.toHaveProperty('unsettled');
    await backend().release(context);
    expect(await marks()).toEqual(['true', 'true', undefined]);
    busy.length = 0;
    await backend().release(context);
    expect(await marks()).toEqual([undefined, 'true', undefined]);
  });

  it('deletes idle nodes only, once it has drained them', async () => {
    const { scaleTo, step, names } = await setUp();
    const [served, , busy] = names();
    await addPod(busy);
    const service = await addService(served);
    expect(await scaleTo(0)).toBe(2);
    await step();
    expect(names()).toEqual([served, busy]);
    expect([await isCordoned(served), await isCordoned(busy)]).toEqual([true, false]);
    expect((await kube.get(service.path)).status.conditions).toContainEqual(
      expect.objectContaining({ reason: 'EvictionByEvictionAPI' }),
    );
    await service.thaw();
    await eventually(async () => expect(await scaleTo(0)).toBe(1));
    await step();
    expect(names()).toEqual([busy]);
  });

  it('passes over a node that a disruption budget holds', async () => {
    const { scaleTo, step, names } = await setUp({ sizes: [2] });
    const [, held] = names();
    const service = await addService(held, { app: 'dns' });
    const budgets = '/apis/policy/v1/namespaces/kube-system/poddisruptionbudgets';
    await kube.create(budgets, {
      metadata: { name: 'dns' },
      spec: { minAvailable: 1, selector: { matchLabels: { app: 'dns' } } },
    });
    expect(await scaleTo(1)).toBe(1);
    await step();
    expect(await scaleTo(0)).toBe(1);
    expect([names(), await isCordoned(held)]).toEqual([[held], false]);
    expect((await kube.get(service.path)).metadata.deletionTimestamp).toBeUndefined();
  });

  it('keeps a node that takes a pod just before its cordon', async () => {
    const { names, restart, context } = await setUp({ sizes: [1] });
    let isRaced = false;
    const racing = {
      getCurrentCluster: () => kubeConfig.getCurrentCluster(),
      async applyToHTTPSOptions(request) {
        if (request.method === 'PATCH' && !isRaced) isRaced = Boolean(await addPod(names()[0]));
        await kubeConfig.applyToHTTPSOptions(request);
      },
    };
    const proxy = await startFaultyProxy(racing);
    expect(await restart({ kubeConfig: proxy.kubeConfig }).scaleTo(0, context)).toEqual({ accepted: 1 });
    expect([isRaced, await isCordoned(names()[0])]).toEqual([true, false]);
  });

  it.each(['scaleTo', 'release'])(
    "lifts its own cordon in %s after a restart, and not an operator's",
    async (method) => {
      const { scaleTo, names, restart, context } = await setUp({ sizes: [2] });
      const [ours, theirs] = names();
      await Promise.all([addService(ours), addPod(theirs)]);
      await kube.patch(`/api/v1/nodes/${theirs}`, { spec: { unschedulable: true } });
      expect(await scaleTo(1)).toBe(2);
      const restarted = restart();
      expect(await restarted.observe(context)).toMatchObject({ requested: 2, ready: 0, unsettled: true });
      await (method === 'release' ? restarted.release(context) : restarted.scaleTo(2, context));
      expect([await isCordoned(ours), await isCordoned(theirs)]).toEqual([false, true]);
    },
  );

  it('deletes nothing on the word of a cluster that knows none of the nodes', async () => {
    const { options } = await startGke();
    expect(await gke({ ...options, kubeConfig }).scaleTo(0, contextAt())).toEqual({ accepted: 3 });
  });

  it('keeps the original minimum across restarts, removes an idle host, and leaves no trace', async () => {
    const autoscaling = { minNodeCount: 1, maxNodeCount: 9 };
    const { restart, context, step, state, names } = await setUp({ sizes: [1], autoscaling, eager: true });
    for (const count of [3, 4]) {
      await restart().scaleTo(count, context);
      await step(8);
    }
    const [idle, busy, ...others] = names();
    await addPod(busy);
    await restart().removeHosts([idle, busy], context);
    await step();
    expect(names()).toEqual([busy, ...others]);
    expect(await restart().observe(context)).toMatchObject({ requested: 3, ready: 3, min: 1 });
    for (let call = 0; call < 2; call++) await restart().release(context);
    expect(state.autoscaling).toMatchObject(autoscaling);
    const { items } = await kube.get('/api/v1/namespaces/default/configmaps');
    expect(items.filter(({ metadata }) => metadata.name.startsWith('prescale'))).toEqual([]);
    expect(context.notices).toEqual([]);
  });

  async function setUpAck(pool) {
    const fake = await startFakeAck(pool);
    const restart = (options = {}) => ack({ ...fake.options, kubeConfig, ...options });
    const backend = restart();
    const names = fake.nodes.map((node) => (node.node_name = `ack-${++serial}`));
    const labels = { ...backend.nodeLabels, 'aliyun.accelerator/nvidia_name': 'Tesla-T4' };
    for (const name of names) await cluster.nodes.add(name, { labels });
    onTestFinished(() => Promise.all(names.map(cluster.nodes.remove)));
    return { fake, backend, restart, names, context: contextAt() };
  }

  it('shrinks ack by an idle node, before a working one whose devices do not show', async () => {
    const { fake, backend, names, context } = await setUpAck({ size: 2 });
    await cluster.nodes.offer(names[1], { 'nvidia.com/gpu': '1' });
    await addPod(names[0]);
    await backend.scaleTo(1, context);
    fake.settle();
    expect(fake.nodes.map((node) => node.node_name)).toEqual([names[0]]);
  });

  it("keeps ack's original minimum across restarts, marks its busy node, and leaves no trace", async () => {
    const { fake, restart, names, context } = await setUpAck({
      size: 1,
      autoScaling: { min_instances: 1, max_instances: 9 },
    });
    const busy = ['i-1'];
    const backend = () => restart({ busyHosts: { busyHosts: async () => busy } });
    const isMarked = async () =>
      'prescale/busy' in ((await kube.get(`/api/v1/nodes/${names[0]}`)).metadata.annotations ?? {});
    await backend().scaleTo(4, context);
    fake.settle();
    expect(await backend().observe(context)).toMatchObject({ requested: 4, min: 1 });
    expect(await isMarked()).toBe(true);
    busy.pop();
    for (let call = 0; call < 2; call++) await backend().release(context);
    const { items } = await kube.get('/api/v1/namespaces/default/configmaps');
    expect(items.filter(({ metadata }) => metadata.name.startsWith('prescale-ack'))).toEqual([]);
    expect([fake.autoScaling.min_instances, await isMarked(), context.notices]).toEqual([1, false, []]);
  });

  it("counts ack's nodes by their devices too, and removes none that has a pod", async () => {
    const { fake, backend, names, context } = await setUpAck({ size: 2 });
    await cluster.nodes.offer(names[0], { 'aliyun.com/gpu-mem': '16' });
    expect(await backend.observe(context)).toMatchObject({ ready: 1, starting: 1 });
    await addPod(names[0]);
    await backend.removeHosts(names, context);
    fake.settle();
    expect(fake.nodes.map((node) => node.node_name)).toEqual([names[0]]);
  });

  /** A node group of EKS, whose nodes are named by their addresses, and known to their instances only by `providerID`. */
  async function setUpEks(options) {
    const nodeGroup = `group${++serial}`;
    const tags = {
      'eks:cluster-name': 'prod',
      'eks:nodegroup-name': nodeGroup,
      'k8s.io/cluster-autoscaler/enabled': 'true',
    };
    const fake = await startFakeAws({ min: 0, tags });
    const restart = () => asg({ ...fake.options, name: undefined, cluster: 'prod', nodeGroup, kubeConfig, ...options });
    const names = fake.ids().map(() => `node-${++serial}.ec2.internal`);
    const labels = { ...restart().nodeLabels, 'k8s.amazonaws.com/accelerator': 'nvidia-l4' };
    for (const [index, id] of fake.ids().entries()) {
      await cluster.nodes.add(names[index], { labels, spec: { providerID: `aws:///us-east-1a/${id}` } });
    }
    onTestFinished(() => Promise.all(names.map(cluster.nodes.remove)));
    return { fake, restart, names, context: contextAt() };
  }

  it("counts asg's nodes by their GPUs, and terminates only those with no work, once they are drained", async () => {
    const { fake, restart, names, context } = await setUpEks({ autoscaler: false });
    const [working, served, unlabelled] = fake.ids();
    const backend = restart();
    await cluster.nodes.offer(names[0], { 'nvidia.com/gpu': '1' });
    expect(await backend.observe(context)).toMatchObject({ requested: 3, ready: 1, starting: 2 });
    await addPod(names[0]);
    const service = await addService(names[1]);
    await kube.patch(`/api/v1/nodes/${names[2]}`, { metadata: { labels: { 'eks.amazonaws.com/nodegroup': null } } });
    expect(await backend.scaleTo(0, context)).toEqual({ accepted: 3 });
    expect([fake.ids(), await isCordoned(names[1])]).toEqual([[working, served, unlabelled], true]);
    await service.thaw();
    await eventually(async () => expect(await backend.scaleTo(0, context)).toEqual({ accepted: 2 }));
    expect(fake.ids()).toEqual([working, unlabelled]);
  });

  it.each([{ app: 'cluster-autoscaler' }, { 'app.kubernetes.io/name': 'aws-cluster-autoscaler' }])(
    "shrinks asg's node group by itself until the cluster has a pod with %j",
    async (labels) => {
      const { fake, restart, context } = await setUpEks();
      const backend = restart();
      expect([await backend.scaleTo(2, context), fake.desired]).toEqual([{ accepted: 2 }, 2]);
      expect(context.notices).toMatchObject([{ code: 'asg-autoscaler-assumed' }]);

      const pods = '/api/v1/namespaces/default/pods';
      const spec = { nodeSelector: { no: 'node' }, containers: [{ name: 'main', image: 'never-pulled' }] };
      await kube.create(pods, { metadata: { name: 'autoscaler', labels }, spec });
      onTestFinished(() => kube.delete(`${pods}/autoscaler?gracePeriodSeconds=0`));
      await backend.scaleTo(1, contextAt(context.now + 5 * 60_000));
      expect([fake.min, fake.desired]).toEqual([1, 2]);
    },
  );

  it("marks asg's busy node for the Cluster Autoscaler, removes a faulty one by its name, and leaves no trace", async () => {
    const busy = [];
    const { fake, restart, names, context } = await setUpEks({
      autoscaler: true,
      busyHosts: { busyHosts: async () => busy },
    });
    const [first, , third] = fake.ids();
    const isMarked = async () =>
      'prescale/busy' in ((await kube.get(`/api/v1/nodes/${names[0]}`)).metadata.annotations ?? {});
    busy.push(names[0]);
    await restart().scaleTo(3, context);
    expect([await isMarked(), fake.protectedIds()]).toEqual([true, [first]]);
    await restart().removeHosts(names.slice(0, 2), context);
    expect([fake.ids(), fake.min, fake.desired]).toEqual([[first, third], 2, 2]);
    busy.pop();
    for (let call = 0; call < 2; call++) await restart().release(context);
    expect([fake.min, await isMarked(), fake.protectedIds(), fake.ourTags(), context.notices]).toEqual([
      0,
      false,
      [],
      {},
      [],
    ]);
  });
});
