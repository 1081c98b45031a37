// The three examples that need Kubernetes are in one file, so that they share a control plane.
import { readFileSync } from 'node:fs';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { startFakeAck } from '../../packages/backends/src/ack/fake-ack.fixture.js';
import { startGkeIn } from '../../packages/backends/src/gke/cluster.fixture.js';
import { kubeConfigFrom } from '../../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import { sharedGpus } from '../../packages/examples/src/shared-gpus-on-ack/shared-gpus.js';
import { CLUSTER_PROGRAMS, startCluster } from '../programs/cluster.fixture.js';
import { describeWith, startProgram } from '../programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS } from '../programs/prometheus.fixture.js';
import { kubeconfigWithRoles } from '../programs/rights.fixture.js';
import { createWorkload, eventually } from '../programs/workload.fixture.js';
import { example, prometheusWith, runOnce, steady, withFakeGoogle } from './examples.fixture.js';

const manifestsIn = (path: string) =>
  parseAllDocuments(readFileSync(example(`src/${path}`), 'utf8')).map((document) => document.toJS());

/** A week of vLLM's gauges, with a rush each day. Today's is `minutes` away, and not in the data. */
function weekBeforeRush(minutes: number) {
  const now = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
  const rushAt = now + minutes * MINUTE_MS;
  const gauge = (name, quiet, rush) => ({
    series: `vllm:num_requests_${name}{namespace="ml",pod="llama-0",model_name="meta-llama/Llama-3.2-3B-Instruct"}`,
    ...{ from: now - 7 * DAY_MS - HOUR_MS, to: rushAt - MINUTE_MS, stepMs: MINUTE_MS },
    valueAt: (time) => ((time - rushAt + 8 * DAY_MS) % DAY_MS < HOUR_MS ? rush : quiet),
  });
  return [gauge('running', 8, 16), gauge('waiting', 0, 64)];
}

describeWith([...CLUSTER_PROGRAMS, ...PROMETHEUS_PROGRAMS], 'the examples on a real control plane', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  /** Creates manifests in a new namespace of theirs, and gives a function that lists its pods. */
  async function apply(manifests) {
    const { namespace } = manifests[0].metadata;
    await cluster.kube.create('/api/v1/namespaces', { metadata: { name: namespace } });
    await eventually(() => cluster.kube.get(`/api/v1/namespaces/${namespace}/serviceaccounts/default`));
    for (const manifest of manifests) {
      const path = `/apis/${manifest.apiVersion}/namespaces/${namespace}/${manifest.kind.toLowerCase()}s`;
      await cluster.kube.create(`${path}?fieldValidation=Strict`, manifest);
    }
    return async () => (await cluster.kube.get(`/api/v1/namespaces/${namespace}/pods`)).items;
  }

  it('the controller follows a custom resource from its creation to its deletion, beside bad ones', async () => {
    const { kube } = cluster;
    const [definition, role] = manifestsIn('kubernetes-controller/install.yaml');
    const [llama] = manifestsIn('kubernetes-controller/llama.yaml');
    await kube.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', definition);
    const workload = await createWorkload(cluster);
    await workload.createDeployment(1);
    const scalers = workload.pathOf('/apis/example.com/v1', 'modelscalers');
    await eventually(() => kube.get(scalers));
    const create = (name, spec) =>
      kube.create(scalers, { ...llama, metadata: { name }, spec: { ...llama.spec, ...spec } });
    const hasStatus = (name, status) =>
      eventually(async () => expect((await kube.get(`${scalers}/${name}`)).status).toMatchObject(status));
    const hasPods = (count) => eventually(async () => expect(await workload.readyPods()).toBe(count));

    // They are listed by name, so the bad ones come first.
    await create('bad-lead', { lead: 'soon' });
    await create('bad-target', { deployment: 'absent' });
    const env = {
      KUBECONFIG: await kubeconfigWithRoles(cluster, workload.namespace, [role]),
      PROMETHEUS_URL: await prometheusWith(steady('gateway_requests_total{model="llama"}', { perSecond: 13 })),
      INTERVAL: '1s',
    };
    const controller = startProgram(process.execPath, [example('dist/kubernetes-controller/controller.js')], { env });
    onTestFinished(() => controller.stop());
    await hasStatus('bad-lead', { error: expect.stringContaining('lead') });
    await hasStatus('bad-target', { error: expect.stringContaining('absent') });

    await kube.create(scalers, llama);
    await hasStatus('llama', { observedGeneration: 1, desired: 5, why: expect.stringContaining('demand 13 now') });
    await hasPods(5);

    await kube.patch(`${scalers}/llama`, { spec: { maxReplicas: 3 } });
    await hasStatus('llama', { observedGeneration: 2, desired: 3, why: expect.stringContaining('maxReplicas') });
    await hasPods(3);

    // A round that has seen an edit made after the deletion has seen the deletion too.
    async function passRound(lead, observedGeneration) {
      await kube.patch(`${scalers}/bad-lead`, { spec: { lead } });
      await hasStatus('bad-lead', { observedGeneration });
    }
    await kube.delete(`${scalers}/llama`);
    await passRound('later', 2);
    await workload.patchDeployment({ spec: { replicas: 7 } });
    await passRound('never', 3);
    await passRound('soon', 4);
    expect(await workload.replicas()).toBe(7);
  });

  it('vLLM on GKE gets its nodes well before the rush, and its pods just before', async () => {
    const gke = await startGkeIn(cluster, { sizes: [1], devices: { 'nvidia.com/gpu': '2' } });
    const listPods = await apply(manifestsIn('vllm-on-gke/llama.yaml'));
    const running = async () => (await listPods()).filter(({ status }) => status.phase === 'Running');
    await eventually(async () => expect(await running()).toHaveLength(1));
    const file = withFakeGoogle('src/vllm-on-gke/prescale.yaml', ({ pools }) => [pools[0].backend.gke], [gke]);

    async function decide(minutesToRush) {
      const PROMETHEUS_URL = await prometheusWith(...weekBeforeRush(minutesToRush));
      return runOnce(file, { PROMETHEUS_URL, KUBECONFIG: cluster.kubeconfig });
    }

    const early = await decide(18);
    await gke.settle();
    expect(early.llama.desired).toBe(1);
    // The rush of 80 requests takes at least five pods, and two fit a node.
    expect(gke.usable().length).toBeGreaterThanOrEqual(3);

    const late = await decide(4);
    expect(late.llama.desired).toBeGreaterThanOrEqual(5);
    // No further node comes, so each pod runs on one that was ordered early.
    await eventually(async () => expect(await running()).toHaveLength(late.llama.desired));
  });

  it('shared GPUs on ACK get the nodes that their replicas need card by card', async () => {
    const { kube, nodes } = cluster;
    const ack = await startFakeAck({ size: 3 });
    const hosts = ack.nodes.map((node) => node.node_name);
    const labels = { 'alibabacloud.com/nodepool-id': 'np1', 'ack.node.gpu.schedule': 'core_mem' };
    const twoCards = {
      'aliyun.com/gpu-count': '2',
      'aliyun.com/gpu-mem': '44',
      'aliyun.com/gpu-core.percentage': '200',
    };
    for (const host of hosts) await nodes.add(host, { labels, allocatable: twoCards });

    // Only ACK's scheduler knows of cards, so the test places the pods in its stead.
    const [ocr, detector] = manifestsIn('shared-gpus-on-ack/models.yaml');
    for (const { spec } of [ocr, detector]) spec.template.spec.schedulerName = 'absent';
    detector.spec.replicas = 6;
    const listPods = await apply([ocr, detector]);
    await eventually(async () => expect(await listPods()).toHaveLength(7));
    const loads = [];
    for (const [i, { metadata }] of (await listPods()).entries()) {
      const binding = { metadata: { name: metadata.name }, target: { name: hosts[i % 3] } };
      await kube.create(`/api/v1/namespaces/vision/pods/${metadata.name}/binding`, binding);
      const series = `DCGM_CUSTOM_PROCESS_SM_UTIL{NamespaceName="vision",PodName="${metadata.name}",ContainerName="${metadata.labels.app}"}`;
      loads.push(steady(series, { value: metadata.labels.app === 'ocr' ? 22 : 45 }));
    }
    await eventually(async () => expect((await listPods()).map(({ status }) => status.phase)).not.toContain('Pending'));

    const kubeConfig = kubeConfigFrom(cluster.kubeconfig);
    const frames = await sharedGpus(await prometheusWith(...loads), { ...ack.options, kubeConfig }).tick();

    expect(Object.values(frames).flatMap(({ errors }) => errors)).toEqual([]);
    const { items } = await kube.get('/apis/apps/v1/namespaces/vision/deployments');
    const replicas = Object.fromEntries(items.map(({ metadata, spec }) => [metadata.name, spec.replicas]));
    expect(replicas).toEqual({ detector: 8, ocr: 2 });
    // Three nodes have the memory and the compute in sum, but no card has the memory for two detectors.
    expect(ack.desired).toBe(4);
  });
});
