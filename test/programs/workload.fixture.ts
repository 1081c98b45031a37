import { randomUUID } from 'node:crypto';
import { onTestFinished, vi } from 'vitest';
import type { Cluster } from './cluster.fixture.js';
import { kubeconfigWithRoles } from './rights.fixture.js';

export const NAME = 'llama';

/** Waits until `check` passes, for as long as a busy control plane may take. */
export function eventually<T>(check: () => T | Promise<T>) {
  return vi.waitFor(check, { timeout: 60_000, interval: 100 });
}

/** A namespace of its own for one test, with ways to fill it and to look at it. Everything in it is named `NAME`. */
export async function createWorkload(cluster: Cluster) {
  const { kube, metrics, millicores } = cluster;
  const namespace = `test-${randomUUID().slice(0, 8)}`;
  const pathOf = (api: string, plural: string) => `${api}/namespaces/${namespace}/${plural}`;
  const [deployments, pods] = [pathOf('/apis/apps/v1', 'deployments'), pathOf('/api/v1', 'pods')];
  const hpas = pathOf('/apis/autoscaling/v2', 'horizontalpodautoscalers');
  const metadata = { name: NAME };
  const labels = { app: NAME };
  const container = { name: NAME, image: 'never-pulled', resources: { limits: { 'nvidia.com/gpu': 1 } } };
  const template = { metadata: { labels }, spec: { containers: [container] } };
  const podSet = (replicas: number) => ({ replicas, selector: { matchLabels: labels }, template });

  await kube.create('/api/v1/namespaces', { metadata: { name: namespace } });
  await eventually(() => kube.get(pathOf('/api/v1', 'serviceaccounts/default')));
  // Left running, the HPAs and pods of earlier tests would slow the later ones down.
  onTestFinished(() => Promise.all([kube.delete(hpas), kube.delete(deployments)]));

  const listPods = async () => (await kube.get(pods)).items;
  const isReady = ({ status }) => status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');

  return {
    namespace,
    pathOf,
    podSet,
    listPods,
    createDeployment: (replicas: number, spec = {}) =>
      kube.create(deployments, { metadata, spec: { ...podSet(replicas), ...spec } }),
    patchDeployment: (patch: object) => kube.patch(`${deployments}/${NAME}`, patch),
    deployment: () => kube.get(`${deployments}/${NAME}`),
    replicas: async () => (await kube.get(`${deployments}/${NAME}`)).spec.replicas,
    /** Counts surge and terminating pods too. */
    readyPods: async () => (await listPods()).filter(isReady).length,

    /** An HPA that asks for as many replicas as `setLoad` says. */
    createHpa: (minReplicas: number, maxReplicas: number, target = { apiVersion: 'apps/v1', kind: 'Deployment' }) => {
      const external = { metric: { name: 'load' }, target: { type: 'AverageValue', averageValue: '1' } };
      const scaleTargetRef = { name: NAME, ...target };
      const spec = { scaleTargetRef, minReplicas, maxReplicas, metrics: [{ type: 'External', external }] };
      return kube.create(hpas, { metadata, spec });
    },
    setLoad: (replicas: number) => metrics.set(namespace, replicas),
    setMillicores: (total: number) => millicores.set(namespace, total),
    patchHpa: (patch: object) => kube.patch(`${hpas}/${NAME}`, patch),
    hpa: () => kube.get(`${hpas}/${NAME}`),
    floor: async () => (await kube.get(`${hpas}/${NAME}`)).spec.minReplicas,

    /** The path of a kubeconfig for a new ServiceAccount that has `rules` and nothing else. */
    kubeconfigWith: (rules: object[]) => kubeconfigWithRoles(cluster, namespace, [{ rules }]),
  };
}
