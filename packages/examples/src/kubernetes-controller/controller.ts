// A Kubernetes controller of your own: it keeps an autoscaler for each ModelScaler, and writes its decision to the status.
import { setTimeout as sleep } from 'node:timers/promises';
import { CustomObjectsApi, KubeConfig } from '@kubernetes/client-node';
import { scale } from '@prescale/backends/kubernetes';
import { prometheus } from '@prescale/backends/prometheus';
import { createAutoscaler, explain, type Loop, parseDuration, toPrescaleError } from '@prescale/core';
import { auto } from '@prescale/predictors';

interface ModelScaler {
  metadata: { uid: string; namespace: string; name: string; generation: number };
  spec: { deployment: string; query: string; capacityPerReplica: number; maxReplicas: number; lead?: string };
}

const MODEL_SCALERS = { group: 'example.com', version: 'v1', plural: 'modelscalers' };
const { PROMETHEUS_URL: url = 'http://prometheus:9090', INTERVAL: interval = '60s' } = process.env;

const kubeConfig = new KubeConfig();
kubeConfig.loadFromDefault();
const api = kubeConfig.makeApiClient(CustomObjectsApi);

/** An edit of the spec makes a new key, and so a new autoscaler, which learns again from Prometheus's history. */
const keyOf = ({ metadata }: ModelScaler): string => `${metadata.uid}/${metadata.generation}`;
const autoscalers = new Map<string, Loop>();

function autoscalerFor({ metadata: { namespace, name }, spec: { deployment, query, ...sizing } }: ModelScaler): Loop {
  const autoscaler = createAutoscaler({
    ...sizing,
    demand: prometheus({ url, query }),
    predictor: auto(),
    backend: scale({ namespace, kind: 'Deployment', name: deployment, kubeConfig }),
    interval,
  });
  autoscaler.events$.subscribe(({ message }) => console.log(`${namespace}/${name}: ${message}`));
  return autoscaler;
}

async function decide(resource: ModelScaler): Promise<object> {
  // Bad options throw here. `tick` never does: what went wrong is in the frame's `errors`.
  const autoscaler = autoscalers.get(keyOf(resource)) ?? autoscalerFor(resource);
  autoscalers.set(keyOf(resource), autoscaler);
  const { decision, errors } = await autoscaler.tick();
  return { desired: decision?.desired, why: decision && explain(decision), error: errors[0]?.message };
}

async function reconcile(resource: ModelScaler): Promise<void> {
  const { namespace, name, generation } = resource.metadata;
  const status = await decide(resource).catch((error) => ({ error: toPrescaleError(error).message }));
  const body = [{ op: 'add', path: '/status', value: { ...status, observedGeneration: generation } }];
  await api.patchNamespacedCustomObjectStatus({ ...MODEL_SCALERS, namespace, name, body });
}

async function reconcileAll(): Promise<void> {
  const { items } = (await api.listCustomObjectForAllNamespaces(MODEL_SCALERS)) as { items: ModelScaler[] };
  // An autoscaler does nothing between ticks, so to stop one is to forget it. Its Deployment stays as it is.
  const current = new Set(items.map(keyOf));
  for (const key of autoscalers.keys()) if (!current.has(key)) autoscalers.delete(key);
  await Promise.all(items.map((resource) => reconcile(resource).catch(console.error)));
}

for (;;) await Promise.all([reconcileAll().catch(console.error), sleep(parseDuration(interval))]);
