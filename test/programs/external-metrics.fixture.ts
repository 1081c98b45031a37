import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeClient } from './kube-client.fixture.js';
import { startServer } from './server.fixture.js';

const GROUP = 'external.metrics.k8s.io';
const CPU_GROUP = 'metrics.k8s.io';
const API_VERSION = `${GROUP}/v1beta1`;

/** The name that the API server expects in the certificate. */
export const METRICS_DNS_NAME = 'metrics.default.svc';
export const METRICS_API = `/apis/${API_VERSION}`;

/** What the metrics read in each namespace. They are files in `folder`, so that a test in any process can set them. */
export function readingsIn(folder: string) {
  const named = (name: string) => {
    const pathOf = (namespace: string) => join(folder, `${name}-${namespace}`);
    return {
      get: (namespace: string) => (existsSync(pathOf(namespace)) ? Number(readFileSync(pathOf(namespace), 'utf8')) : 0),
      set(namespace: string, value: number) {
        writeFileSync(`${pathOf(namespace)}.new`, `${value}`);
        renameSync(`${pathOf(namespace)}.new`, pathOf(namespace));
      },
    };
  };
  return { metrics: named('load'), millicores: named('millicores') };
}

/**
 * Serves the external metrics API, without which the HPA controller never scales down.
 * Every metric in a namespace reads what `metrics` holds for that namespace. It also serves the pods' CPU:
 * those of a namespace share what `millicores` holds for it.
 */
export async function startExternalMetrics(kube: KubeClient, tls: { cert: string; key: string }, folder: string) {
  const { metrics, millicores } = readingsIn(folder);
  const server = await startServer(({ url: { pathname } }) => {
    if (pathname.startsWith(`/apis/${CPU_GROUP}/`)) return servePodMetrics(pathname, kube, millicores);
    if (pathname === METRICS_API) {
      const resources = [{ name: 'load', namespaced: true, kind: 'ExternalMetricValueList', verbs: ['get'] }];
      return { body: { apiVersion: 'v1', kind: 'APIResourceList', groupVersion: API_VERSION, resources } };
    }
    const [, namespace, metricName] = /\/namespaces\/(.+)\/(.+)$/.exec(pathname) ?? [];
    if (!namespace) return { status: 404, body: {} };
    const items = [{ metricName, metricLabels: {}, timestamp: new Date(), value: `${metrics.get(namespace)}` }];
    return { body: { apiVersion: API_VERSION, kind: 'ExternalMetricValueList', metadata: {}, items } };
  }, tls);

  async function register() {
    await kube.create('/api/v1/namespaces/default/services', {
      metadata: { name: 'metrics' },
      spec: { type: 'ExternalName', externalName: 'localhost' },
    });
    for (const group of [GROUP, CPU_GROUP]) {
      await kube.create('/apis/apiregistration.k8s.io/v1/apiservices', {
        metadata: { name: `v1beta1.${group}` },
        spec: {
          group,
          version: 'v1beta1',
          groupPriorityMinimum: 100,
          versionPriority: 100,
          service: { namespace: 'default', name: 'metrics', port: server.port },
          caBundle: Buffer.from(tls.cert).toString('base64'),
        },
      });
    }
  }
  return { register, stop: server.stop };
}

async function servePodMetrics(pathname: string, kube: KubeClient, millicores) {
  const apiVersion = `${CPU_GROUP}/v1beta1`;
  const [, namespace] = /\/namespaces\/(.+)\/pods$/.exec(pathname) ?? [];
  if (!namespace) {
    const resources = [{ name: 'pods', namespaced: true, kind: 'PodMetrics', verbs: ['get'] }];
    return { body: { apiVersion: 'v1', kind: 'APIResourceList', groupVersion: apiVersion, resources } };
  }
  const pods = (await kube.get(`/api/v1/namespaces/${namespace}/pods`)).items;
  const usage = { cpu: `${Math.floor(millicores.get(namespace) / pods.length)}m` };
  const items = pods.map(({ metadata: { name }, spec }) => ({
    metadata: { name, namespace },
    timestamp: new Date(),
    window: '1s',
    containers: [{ name: spec.containers[0].name, usage }],
  }));
  return { body: { apiVersion, kind: 'PodMetricsList', metadata: {}, items } };
}
