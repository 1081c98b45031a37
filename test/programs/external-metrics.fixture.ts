import type { KubeClient } from './kube-client.fixture.js';
import { startServer } from './server.fixture.js';

const GROUP = 'external.metrics.k8s.io';
const API_VERSION = `${GROUP}/v1beta1`;

/** The name that the API server expects in the certificate. */
export const METRICS_DNS_NAME = 'metrics.default.svc';
export const METRICS_API = `/apis/${API_VERSION}`;

/**
 * Serves the external metrics API, without which the HPA controller never scales down.
 * Every metric in a namespace reads what `values` holds for that namespace, or 0.
 */
export async function startExternalMetrics(kube: KubeClient, tls: { cert: string; key: string }) {
  const values = new Map<string, number>();
  const server = await startServer(({ url: { pathname } }) => {
    if (pathname === METRICS_API) {
      const resources = [{ name: 'load', namespaced: true, kind: 'ExternalMetricValueList', verbs: ['get'] }];
      return { body: { apiVersion: 'v1', kind: 'APIResourceList', groupVersion: API_VERSION, resources } };
    }
    const [, namespace, metricName] = /\/namespaces\/(.+)\/(.+)$/.exec(pathname) ?? [];
    if (!namespace) return { status: 404, body: {} };
    const items = [{ metricName, metricLabels: {}, timestamp: new Date(), value: `${values.get(namespace) ?? 0}` }];
    return { body: { apiVersion: API_VERSION, kind: 'ExternalMetricValueList', metadata: {}, items } };
  }, tls);

  async function register() {
    await kube.create('/api/v1/namespaces/default/services', {
      metadata: { name: 'metrics' },
      spec: { type: 'ExternalName', externalName: 'localhost' },
    });
    await kube.create('/apis/apiregistration.k8s.io/v1/apiservices', {
      metadata: { name: `v1beta1.${GROUP}` },
      spec: {
        group: GROUP,
        version: 'v1beta1',
        groupPriorityMinimum: 100,
        versionPriority: 100,
        service: { namespace: 'default', name: 'metrics', port: server.port },
        caBundle: Buffer.from(tls.cert).toString('base64'),
      },
    });
  }
  return { values, register, stop: server.stop };
}
