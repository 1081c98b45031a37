import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { CLUSTER_PROGRAMS, startCluster } from '../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { jsonLines, prescale, start, tempFile } from '../cli.fixture.js';
import { eventually, replace, watchRun } from '../run/running.fixture.js';

const url = 'http://127.0.0.1:1';
const HELD = {
  'prescale/floor': '6',
  'prescale/original-min-replicas': '2',
  'prescale/original-scale-down': 'Min',
};
const ANNOTATED = { 'prescale/discovered': 'true', 'prescale/capacity-per-replica': '10' };

describeWith(CLUSTER_PROGRAMS, 'a held HPA', () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startCluster({ withControllers: false });
    vi.stubEnv('KUBECONFIG', cluster.kubeconfig);
  });
  afterAll(() => (vi.unstubAllEnvs(), cluster?.stop()));

  /** HPAs of Helm's, each held at a floor of 6, by name with their further annotations. */
  async function held(all) {
    const { kube } = cluster;
    const namespace = `test-${randomUUID().slice(0, 8)}`;
    const hpas = `/apis/autoscaling/v2/namespaces/${namespace}/horizontalpodautoscalers`;
    await kube.create('/api/v1/namespaces', { metadata: { name: namespace } });
    for (const [name, more] of Object.entries(all)) {
      const template = { metadata: { labels: { name } }, spec: { containers: [{ name, image: 'never-pulled' }] } };
      await kube.create(`/apis/apps/v1/namespaces/${namespace}/deployments`, {
        metadata: { name },
        spec: { replicas: 6, selector: { matchLabels: { name } }, template },
      });
      const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name };
      const behavior = { scaleDown: { selectPolicy: 'Disabled' } };
      await kube.create(`${hpas}?fieldManager=helm`, {
        metadata: { name, annotations: { ...HELD, ...more } },
        spec: { scaleTargetRef, minReplicas: 6, maxReplicas: 20, behavior },
      });
    }
    return {
      namespace,
      discovery: { namespaces: [namespace], sources: { vllm: { prometheus: { url, preset: 'vllm' } } } },
      workload: (name, keys = {}) => ({
        ...{ name, capacityPerReplica: 10, maxReplicas: 20, demand: { prometheus: { url, query: '1' } } },
        ...{ backend: { hpa: { namespace, name } }, ...keys },
      }),
      async states() {
        const { items } = await kube.get(hpas);
        const stateOf = ({ spec }) => `${spec.minReplicas} ${spec.behavior.scaleDown.selectPolicy}`;
        return Object.fromEntries(items.map((hpa) => [hpa.metadata.name, stateOf(hpa)]));
      },
    };
  }

  it('can scale down after a release, also where its floor has to stay', async () => {
    const paused = { ...ANNOTATED, 'prescale/mode': 'paused' };
    const { namespace, discovery, workload, states } = await held({ plain: ANNOTATED, paused, shadow: {}, gone: {} });
    const workloads = [workload('shadow', { mode: 'shadow' })];
    const { status, stderr } = await prescale('release', tempFile('a.yaml', JSON.stringify({ discovery, workloads })));
    expect([status, await states()]).toEqual([0, { plain: '2 Min', paused: '6 Min', shadow: '6 Min', gone: '6 Min' }]);
    const named = jsonLines(stderr).flatMap(({ code, data }) => (code === 'not-handed-back' && data?.source) || []);
    expect(named).toEqual(['gone', 'paused', 'shadow'].map((name) => `${namespace}/${name}`));
  });

  it('can scale down once no loop runs it, for a mistake or because it has left the file', async () => {
    const typo = { ...ANNOTATED, 'prescale/laed': '1m' };
    const { discovery, workload, states } = await held({ typo, faulty: {}, shadow: {}, leaves: {}, stays: {} });
    const workloads = [
      workload('stays'),
      workload('faulty', { laed: '1m' }),
      workload('shadow', { laed: '1m', mode: 'shadow' }),
    ];
    const file = tempFile('a.yaml', JSON.stringify({ discovery, workloads: [...workloads, workload('leaves')] }));
    await watchRun(start('run', file, '--listen', '127.0.0.1:0').output);
    const expected = {
      typo: '6 Min',
      faulty: '6 Min',
      shadow: '6 Disabled',
      leaves: '6 Disabled',
      stays: '6 Disabled',
    };
    await eventually(async () => expect(await states()).toEqual(expected));

    replace(file, { discovery, workloads });
    await eventually(async () => expect(await states()).toEqual({ ...expected, leaves: '6 Min' }));
  });
});
