import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { kubeconfigWithRoles } from '../../../../test/programs/rights.fixture.js';
import { joinCluster } from '../../../../test/programs/shared-cluster.fixture.js';
import { createWorkload, NAME } from '../../../../test/programs/workload.fixture.js';
import { documented } from '../../../backends/src/kubernetes/kubeconfig.fixture.js';
import { prescale, tempFile } from '../cli.fixture.js';
import { startServices } from '../run/services.fixture.js';

const TO_WATCH = ['list deployments', 'watch deployments', 'watch pods', 'watch horizontalpodautoscalers'];
const OPTIONAL = ['get deployments', 'create events', 'patch events', 'patch pods', ...TO_WATCH];

/** A role of its own for each verb on each resource, so that any one can be left out. */
const singleRights = (...roles) =>
  roles.flatMap(({ kind, rules }) =>
    rules.flatMap(({ apiGroups, resources, verbs }) =>
      resources.flatMap((resource) => verbs.map((verb) => ({ kind, apiGroup: apiGroups[0], resource, verb }))),
    ),
  );
const rolesOf = (rights) =>
  ['Role', 'ClusterRole']
    .map((kind) => ({
      kind,
      rules: rights
        .filter((right) => right.kind === kind)
        .map(({ apiGroup, resource, verb }) => ({ apiGroups: [apiGroup], resources: [resource], verbs: [verb] })),
    }))
    .filter(({ rules }) => rules.length > 0);

describeWith(CLUSTER_PROGRAMS, 'prescale check, on a real control plane', () => {
  let cluster;
  beforeAll(async () => void (cluster = await joinCluster()));
  afterAll(() => cluster?.stop());

  async function setUp(configure) {
    const [workload, services] = await Promise.all([createWorkload(cluster), startServices()]);
    const { namespace } = workload;
    await workload.createDeployment(2);
    const scaled = (backend, keys = {}) => ({ workloads: [services.workload(NAME, { backend })], ...keys });
    const file = tempFile('prescale.yaml', JSON.stringify(await configure({ ...workload, scaled })));
    async function check(kubeconfig) {
      vi.stubEnv('KUBECONFIG', kubeconfig);
      const { status, stdout, stderr } = await prescale('check', file, '--json');
      expect(stderr).toBe('');
      return { status, notices: JSON.parse(stdout).checks.flatMap(({ notices }) => notices) };
    }
    const checkWith = async (rights) => check(await kubeconfigWithRoles(cluster, namespace, rolesOf(rights)));
    return { ...workload, check, checkWith };
  }

  const scale = (namespace) => ({ scale: { namespace, kind: 'Deployment', name: NAME } });
  const placeholders = (namespace, priorityClassName = 'prescale-placeholder') => ({
    placeholders: { namespace, name: 'l4', nodeSelector: { pool: 'l4' }, requests: { cpu: 1 }, priorityClassName },
  });

  it.each([
    {
      name: 'hpa',
      roles: [documented('prescale-hpa')],
      optional: [...OPTIONAL, 'patch deployments/scale', 'list horizontalpodautoscalers'],
      configure: ({ scaled, namespace, createHpa }) =>
        createHpa(2, 50).then(() => scaled({ hpa: { namespace, name: NAME } })),
    },
    {
      name: 'scale, the Leases and the store',
      roles: [documented('prescale-scale'), documented('prescale-copies')],
      optional: OPTIONAL,
      configure: ({ scaled, namespace }) =>
        scaled(scale(namespace), { ownership: { leases: { namespace } }, store: { clusterStore: { namespace } } }),
    },
    {
      name: 'placeholders',
      roles: [documented('prescale-placeholders'), documented('prescale-nodes')],
      optional: [],
      configure: ({ scaled, namespace }) => scaled(placeholders(namespace)),
    },
  ])('names each right of $name that is missing, and all at once', async ({ roles, optional, configure }) => {
    const { namespace, checkWith, deployment, listPods } = await setUp(configure);
    const rights = singleRights(...roles);
    const isOptional = ({ verb, resource }) => optional.includes(`${verb} ${resource}`);
    const lackOf = ({ kind, ...right }) => ({
      level: isOptional(right) ? 'warning' : 'error',
      code: 'permission-missing',
      message: expect.stringContaining(`${right.verb} ${right.resource} (API group "${right.apiGroup}") in `),
      data: kind === 'Role' ? { ...right, namespace } : right,
    });
    async function expectToLack(missing) {
      const { status, notices } = await checkWith(rights.filter((right) => !missing.includes(right)));
      const problems = notices.filter(({ level }) => level !== 'info');
      expect(problems).toEqual(expect.arrayContaining(missing.map(lackOf)));
      expect([status, problems.length]).toEqual([missing.every(isOptional) ? 0 : 1, missing.length]);
    }

    for (const missing of [[], ...rights.map((right) => [right]), rights]) await expectToLack(missing);
    expect((await deployment()).metadata.generation).toBe(1);
    expect(await listPods()).toHaveLength(2);
  });

  it("warns of an HPA's maximum below maxReplicas, and of a target that is paused", async () => {
    const { check, patchDeployment } = await setUp(({ scaled, namespace, createHpa }) =>
      createHpa(2, 8).then(() => scaled({ hpa: { namespace, name: NAME } })),
    );
    await patchDeployment({ metadata: { annotations: { 'prescale/mode': 'paused' } } });
    const { status, notices } = await check(cluster.kubeconfig);
    const warnings = notices.filter(({ level }) => level === 'warning').map(({ code }) => code);
    expect([status, warnings]).toEqual([0, ['max-out-of-reach', 'target-mode']]);
  });

  it("tries a pool's backend and packer, and finds that its PriorityClass is missing", async () => {
    const { check } = await setUp(({ scaled, namespace }) => {
      const [workload] = scaled(scale(namespace)).workloads;
      const packer = { clusterPacker: { node: { cards: 4, allocatable: { cpu: 47, memory: '180Gi' } } } };
      const pool = { name: 'l4', backend: placeholders(namespace, 'absent'), packer, maxNodes: 20 };
      return { workloads: [{ ...workload, pool: 'l4' }], pools: [pool] };
    });
    const { status, notices } = await check(cluster.kubeconfig);
    const remedy = expect.stringContaining('kubectl create priorityclass absent');
    expect([status, notices.filter(({ level }) => level !== 'info')]).toMatchObject([1, [{ message: remedy }]]);
  });
});
