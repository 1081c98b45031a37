import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { spawnBin } from '../../packages/cli/src/cli.fixture.js';
import { watchRun } from '../../packages/cli/src/run/running.fixture.js';
import type { Cluster } from '../programs/cluster.fixture.js';
import { startServer } from '../programs/server.fixture.js';
import { createWorkload, eventually } from '../programs/workload.fixture.js';
import { CHART, run, scopeOfTest } from './chart.fixture.js';

/** By the name of an HPA: what its team may not write. */
export const FORBIDDEN = {
  file: { 'prescale/model-file': 'model.json' },
  'file-text': { 'prescale/labels': 'model_name=${file:token}' },
  variable: { 'prescale/labels': 'model_name=${KUBECONFIG}' },
  module: { 'prescale/plugins': './mine.js' },
  url: { 'prescale/source': 'http://127.0.0.1:1' },
  namespace: { 'prescale/namespace': 'default' },
  series: { 'prescale/labels': 'namespace=default' },
  query: { 'prescale/query': 'sum(vllm:num_requests_running)' },
  budget: { 'prescale/budget': 'gold' },
};

const HOME = 'platform';

/** The chart with discovery, and a team's HPAs, each with a minimum of 2 and a demand for 5. Only `llama` has pods. */
export async function installWithDiscovery(cluster: Cluster) {
  const { kube } = cluster;
  const { keep, write } = scopeOfTest();
  const team = await createWorkload(cluster);
  const { namespace } = team;
  const hpas = team.pathOf('/apis/autoscaling/v2', 'horizontalpodautoscalers');
  team.setLoad(1);
  await Promise.all([team.createDeployment(2), team.createHpa(2, 20)]);
  const { spec } = await team.hpa();
  for (const name of ['listed', 'brief', 'abandoned', ...Object.keys(FORBIDDEN)]) {
    await kube.create(team.pathOf('/apis/apps/v1', 'deployments'), {
      metadata: { name },
      spec: {
        ...team.podSet(0),
        selector: { matchLabels: { name } },
        template: { ...team.podSet(0).template, metadata: { labels: { name } } },
      },
    });
    await kube.create(hpas, {
      metadata: { name },
      spec: { ...spec, scaleTargetRef: { ...spec.scaleTargetRef, name } },
    });
  }
  const left = { 'prescale/discovered': 'true', 'prescale/floor': '4', 'prescale/original-min-replicas': '2' };
  await kube.patch(`${hpas}/abandoned`, { metadata: { annotations: left }, spec: { minReplicas: 4 } });

  const source = keep(
    await startServer(({ url }) => {
      const isDemand = /^(50$|sum)/.test(url.searchParams.get('query'));
      const result = isDemand ? [{ metric: {}, value: [Date.now() / 1000, '50'] }] : [];
      const data = url.pathname.endsWith('range')
        ? { resultType: 'matrix', result: [] }
        : { resultType: 'vector', result };
      return { body: { status: 'success', data } };
    }),
  );
  const sizing = { targetUtilization: 1, interval: '1s', lead: '2s', predictor: 'lastValue', scaleUpPerMinute: 6000 };
  const values = write('values.yaml', {
    rbac: { namespaces: [namespace] },
    config: {
      ownership: { leases: { namespace: HOME, leaseDuration: '6s' } },
      budgets: [{ name: 'gold', gpus: 100 }],
      discovery: {
        namespaces: [namespace],
        sources: { cpu: { prometheus: { url: source.url, preset: 'cpu' } } },
        defaults: sizing,
        hpa: { stepDownEvery: '0s' },
      },
      workloads: [
        {
          ...{ name: 'listed', capacityPerReplica: 10, maxReplicas: 20, ...sizing },
          demand: { prometheus: { url: source.url, query: '50' } },
          backend: { hpa: { namespace, name: 'listed' } },
        },
      ],
    },
  });
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await kube.create('/api/v1/namespaces', { metadata: { name: HOME, labels } });
  const helm = (...args: string[]) => run('helm', [...args, '-n', HOME], { KUBECONFIG: cluster.kubeconfig });
  await helm('install', 'prescale', CHART, '-f', values);

  const inHome = (path: string, api = '/api/v1') => `${api}/namespaces/${HOME}/${path}`;
  const file = write('prescale.yaml', (await kube.get(inHome('configmaps/prescale'))).data['prescale.yaml']);
  const { status } = await kube.create(inHome('serviceaccounts/prescale/token'), { spec: {} });
  const env = { KUBECONFIG: cluster.kubeconfigFor(status.token) };

  /** A process in the place of a pod. */
  async function start() {
    const process = spawnBin(['run', file, '--listen=127.0.0.1:0'], env);
    const { get } = await watchRun(process.output);
    return { ...process, status: async () => JSON.parse(await get('/status')) };
  }

  /** Does a kubelet's part: it runs the hook's pod, and stops the copies once their Deployment is at zero. */
  async function uninstall(copies) {
    const uninstalled = helm('uninstall', 'prescale', '--timeout=90s');
    const pod = await eventually(async () => {
      const { items } = await kube.get(inHome('pods?labelSelector=job-name=prescale-release'));
      expect(items[0]?.status.phase).toBe('Running');
      return items[0];
    });
    const hook = spawnBin(
      pod.spec.containers[0].args.map((arg) => (arg.endsWith('.yaml') ? file : arg)),
      env,
    );
    await eventually(async () =>
      expect((await kube.get(inHome('deployments/prescale', '/apis/apps/v1'))).spec.replicas, hook.output.stderr).toBe(
        0,
      ),
    );
    // It waits for as long as a copy holds the workloads.
    await sleep(2000);
    expect(hook.output.stderr).not.toContain('handed-back');
    for (const { child } of copies) child.kill('SIGTERM');
    const { status, stderr } = await hook.finished;
    expect(status, stderr).toBe(0);
    await kube.patch(inHome(`pods/${pod.metadata.name}/status`), { status: { phase: 'Succeeded' } });
    await uninstalled;
  }

  return {
    team,
    start,
    uninstall,
    check: () => spawnBin(['check', file, '--json'], env).finished,
    annotate: (name: string, annotations: object) => kube.patch(`${hpas}/${name}`, { metadata: { annotations } }),
    floorOf: async (name: string) => (await kube.get(`${hpas}/${name}`)).spec.minReplicas,
    notesOf: async (name: string) => (await kube.get(`${hpas}/${name}`)).metadata.annotations,
    queries: () => source.requests.map(({ url }) => url.searchParams.get('query') ?? ''),
    /** The name of the object of each Event of a refusal. */
    async refusals() {
      const { items } = await kube.get(team.pathOf('/api/v1', 'events?fieldSelector=reason=AnnotationRefused'));
      return items.map(({ involvedObject }) => involvedObject.name).sort();
    },
  };
}
