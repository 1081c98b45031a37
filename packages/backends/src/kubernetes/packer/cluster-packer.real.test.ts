import { MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { CLUSTER_PROGRAMS, startCluster } from '../../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { createWorkload, eventually, NAME } from '../../../../../test/programs/workload.fixture.js';
import { GPU } from '../../accelerators/cards.js';
import { contextAt } from '../../shared/context.fixture.js';
import { clusterPacker, hpa, scale } from '../index.js';
import { documentedRules, kubeConfigFrom } from '../kubeconfig.fixture.js';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const TYPE = { 'cloud.google.com/gke-accelerator': 'nvidia-l4' };
const container = (limits, more = {}) => ({ name: 'main', image: 'never-pulled', resources: { limits }, ...more });

describeWith(CLUSTER_PROGRAMS, 'clusterPacker, on a real control plane', () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startCluster();
    const metadata = { name: 'prescale-packer' };
    await cluster.kube.create(`${RBAC}/clusterroles`, {
      metadata,
      rules: documentedRules(metadata.name),
    });
    await cluster.kube.create(`${RBAC}/clusterrolebindings`, {
      metadata,
      roleRef: { kind: 'ClusterRole', ...metadata },
      subjects: [{ kind: 'Group', name: 'system:serviceaccounts' }],
    });
  });
  afterAll(() => cluster?.stop());

  /** An empty pool, a Deployment at zero that selects it, and a packer with only the documented rights. */
  async function setUp(podSpec = { containers: [container({ [GPU]: 1 })] }, options = {}) {
    const workload = await createWorkload(cluster);
    const { namespace, pathOf } = workload;
    const nodeLabels = { pool: namespace };
    const templateOf = (app, spec) => ({ metadata: { labels: { app } }, spec: { nodeSelector: nodeLabels, ...spec } });
    await workload.createDeployment(0, { template: templateOf(NAME, podSpec) });
    const rules = [...documentedRules('prescale-scale'), ...documentedRules('prescale-shape')];
    const kubeConfig = kubeConfigFrom(await workload.kubeconfigWith(rules));
    const backend = scale({ namespace, kind: 'Deployment', name: NAME, kubeConfig });
    const packer = clusterPacker({ kubeConfig, ...options });
    const context = contextAt();
    let added = 0;

    async function survey(lastNode?) {
      const shapes = { [NAME]: await backend.replicaShape(context) };
      const found = await packer.survey({ shapes, nodeLabels, lastNode }, { ...context, now: Date.now() });
      return { ...found, nodesFor: (...counts) => counts.map((count) => found.nodesFor({ [NAME]: count })) };
    }
    async function addNode(allocatable) {
      const name = `${namespace}-${added++}`;
      await cluster.nodes.add(name, { labels: { ...nodeLabels, ...TYPE }, allocatable });
      onTestFinished(() => cluster.nodes.remove(name));
      return name;
    }
    /** Scales, and waits until the scheduler has placed so many pods and refused the rest. */
    async function run(replicas, placed = replicas) {
      await backend.scaleTo(replicas, context);
      await eventually(async () => {
        const pods = (await workload.listPods()).filter(({ metadata }) => metadata.labels?.app === NAME);
        const states = pods.map(
          ({ status }) => status.conditions?.find(({ reason }) => reason)?.reason ?? status.phase,
        );
        expect(states.sort()).toEqual([
          ...Array(placed).fill('Running'),
          ...Array(replicas - placed).fill('Unschedulable'),
        ]);
      });
    }
    const addPod = (name, limits) =>
      cluster.kube.create(pathOf('/api/v1', 'pods'), {
        metadata: { name },
        spec: templateOf(name, { containers: [container(limits)] }).spec,
      });
    const codes = () => context.notices.map(({ code }) => code);
    return { ...workload, backend, templateOf, survey, addNode, run, addPod, codes };
  }

  it('agrees with the scheduler, with sidecars, a DaemonSet and the pod of another', async () => {
    const sidecar = container({ cpu: '500m' }, { name: 'proxy', restartPolicy: 'Always' });
    const pool = await setUp({ containers: [container({ [GPU]: 1, cpu: '1500m' })], initContainers: [sidecar] });
    await pool.addNode({ [GPU]: '4' });
    await cluster.kube.create(pool.pathOf('/apis/apps/v1', 'daemonsets'), {
      metadata: { name: 'agent' },
      spec: {
        selector: { matchLabels: { app: 'agent' } },
        template: pool.templateOf('agent', { containers: [container({ cpu: '100m' })] }),
      },
    });
    await pool.addPod('notebook', { [GPU]: 3 });
    await eventually(async () => expect(await pool.readyPods()).toBe(2));

    // One replica fits beside the notebook. The DaemonSet leaves a new node the CPU for three, not four.
    const expected = [1, 1, 2, 2, 3, 3, 4];
    expect((await pool.survey()).nodesFor(0, 1, 2, 4, 5, 7, 8)).toEqual(expected);
    await pool.addNode({ [GPU]: '4' });
    await pool.addNode({ [GPU]: '4' });
    await eventually(async () => expect(await pool.readyPods()).toBe(4));
    expect((await pool.survey()).nodesFor(0, 1, 2, 4, 5, 7, 8)).toEqual(expected);

    await pool.run(8, 7);
    expect((await pool.survey()).nodesFor(0, 7, 8)).toEqual([1, 3, 4]);
    await pool.addNode({ [GPU]: '4' });
    await pool.run(8);
    expect(pool.codes()).toEqual([]);
  });

  it('sees the fragments that the scheduler leaves, and a pending pod that they cannot hold', async () => {
    const pool = await setUp();
    for (const replicas of [1, 2]) {
      const name = await pool.addNode({ [GPU]: '1' });
      await pool.run(replicas);
      if (replicas === 2)
        for (const node of [name, name.replace(/1$/, '0')]) await cluster.nodes.offer(node, { [GPU]: '2' });
    }
    await pool.addPod('training', { [GPU]: 2 });
    expect((await pool.survey()).nodesFor(2, 4, 5)).toEqual([3, 3, 4]);

    await cluster.kube.patch(`/api/v1/nodes/${pool.namespace}-0`, { spec: { unschedulable: true } });
    expect((await pool.survey()).nodesFor(3, 4)).toEqual([3, 4]);
    await pool.run(4, 3);
    expect(await pool.readyPods()).toBe(3);
  });

  it('asks for one node, learns from it once it has its GPUs, and remembers', async () => {
    const { survey, addNode, codes } = await setUp();
    expect((await survey()).nodesFor(0, 9)).toEqual([0, 1]);
    const name = await addNode({});
    expect((await survey()).nodesFor(0, 9)).toEqual([0, 1]);
    await cluster.nodes.offer(name, { [GPU]: '2' });
    const { node, nodesFor } = await survey();
    expect(nodesFor(0, 9)).toEqual([0, 5]);

    await cluster.nodes.remove(name);
    await addNode({});
    expect((await survey(JSON.parse(JSON.stringify(node)))).nodesFor(0, 2, 9)).toEqual([0, 1, 5]);
    expect(codes()).toEqual(['node-shape-unknown']);
  });

  it('orders nothing for a replica that fits no node, and says so once', async () => {
    const { survey, codes } = await setUp({ containers: [container({ [GPU]: 4 })] }, { node: { cards: 2 } });
    await survey();
    expect((await survey()).nodesFor(1, 100)).toEqual([0, 0]);
    expect(codes()).toEqual(['replica-fits-no-node']);
  });

  it('orders a substitute for a faulty card, and retires its node only once that is idle', async () => {
    const faulty = [];
    const pool = await setUp(undefined, { faults: { faultyCards: () => Promise.resolve(faulty) } });
    const name = await pool.addNode({ [GPU]: '1' });
    await pool.run(1);
    expect((await pool.survey()).nodesFor(1)).toEqual([1]);

    faulty.push({ node: name, card: 'GPU-a', reason: 'XID 79' });
    for (const allocatable of ['1', '0']) {
      await cluster.kube.patch(`/api/v1/nodes/${name}/status`, { status: { allocatable: { [GPU]: allocatable } } });
      const { nodesFor, retired } = await pool.survey();
      expect([nodesFor(1, 2), retired]).toEqual([[2, 3], []]);
    }
    await pool.run(0);
    const { nodesFor, retired } = await pool.survey();
    expect([nodesFor(1), retired]).toEqual([[2], [name]]);
    expect(pool.codes()).toEqual(['card-faulty']);
  });

  it('reads the same shape through an HPA, and reports pods that the scheduler has long refused', async () => {
    const { namespace, backend, createHpa, run } = await setUp();
    await run(2, 0);
    const later = contextAt(Date.now() + 16 * MINUTE_MS);
    const shortfall = { count: 2, reason: 'unschedulable', message: expect.stringContaining('nodes are available') };
    expect(await backend.observe(contextAt())).toEqual({
      requested: 2,
      desired: 2,
      ready: 0,
      starting: 2,
      unscheduled: 2,
    });
    expect(await backend.observe(later)).toMatchObject({ starting: 0, shortfall });

    await createHpa(2, 2);
    const throughHpa = hpa({ namespace, name: NAME, kubeConfig: kubeConfigFrom(cluster.kubeconfig) });
    expect(await throughHpa.observe(later)).toMatchObject({ shortfall });
    expect(await throughHpa.replicaShape(later)).toEqual({
      requests: { [GPU]: 1 },
      labels: { app: NAME },
      nodeSelector: { pool: namespace },
      namespace,
      selector: `app=${NAME}`,
    });
  });

  it('learns the shape of a kind without a template from its pods, and keeps it at zero', async () => {
    const { namespace, pathOf, templateOf } = await setUp();
    const scalePaths = {
      specReplicasPath: '.spec.size',
      statusReplicasPath: '.status.size',
      labelSelectorPath: '.status.pods',
    };
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    const versions = [{ name: 'v1', served: true, storage: true, schema, subresources: { scale: scalePaths } }];
    await cluster.kube.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      metadata: { name: 'models.example.com' },
      spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Model', plural: 'models' }, versions },
    });
    const kind = { apiVersion: 'example.com/v1', kind: 'Model' };
    const model = { ...kind, metadata: { name: NAME }, spec: { size: 1 }, status: { size: 1, pods: 'app=model' } };
    await eventually(() => cluster.kube.create(pathOf('/apis/example.com/v1', 'models'), model));
    const backend = scale({ ...kind, namespace, name: NAME, kubeConfig: kubeConfigFrom(cluster.kubeconfig) });
    await eventually(() => expect(backend.replicaShape(contextAt())).rejects.toThrow('Give it one replica'));

    const { metadata, spec } = templateOf('model', { containers: [container({ 'netint.ca/Quadra': 2 })] });
    await cluster.kube.create(pathOf('/api/v1', 'pods'), { metadata: { ...metadata, name: 'model' }, spec });
    const shape = await backend.replicaShape(contextAt());
    expect(shape).toMatchObject({ requests: { 'netint.ca/Quadra': 2 }, selector: 'app=model' });
    await cluster.kube.delete(pathOf('/api/v1', 'pods/model'));
    expect(await backend.replicaShape(contextAt())).toEqual(shape);
  });
});
