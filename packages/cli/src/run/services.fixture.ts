import { onTestFinished, vi } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { tempFile } from '../cli.fixture.js';

/**
 * One loopback server as both Prometheus and Kubernetes, with KUBECONFIG pointing at it. A query is a number, whose
 * answer is that number times `state.factor`; `0 + 0` is never answered. Each Deployment starts with two replicas.
 */
export async function startServices() {
  const state = { factor: 1, replicas: {}, isPrometheusDown: false, isKubernetesDown: false };

  function prometheus({ pathname, searchParams }) {
    const query = searchParams.get('query');
    if (state.isPrometheusDown) return { status: 503, body: '' };
    if (query === '0 + 0') return undefined;
    const value = [Date.now() / 1000, `${query * state.factor}`];
    const data = pathname.endsWith('range')
      ? { resultType: 'matrix', result: [] }
      : { resultType: 'vector', result: [{ metric: {}, value }] };
    return { body: { status: 'success', data } };
  }

  function kubernetes({ method, url, body }) {
    if (state.hangsOn?.test(url.pathname)) return undefined;
    if (state.isKubernetesDown) return { status: 503, body: '' };
    const name = /deployments\/(.+)\/scale/.exec(url.pathname)?.[1];
    if (!name) return { body: { items: [] } };
    if (method === 'PATCH') state.replicas[name] = JSON.parse(body).spec.replicas;
    const replicas = state.replicas[name] ?? 2;
    return { body: { spec: { replicas }, status: { replicas } } };
  }

  const server = await startServer((request) =>
    request.url.pathname.startsWith('/api/v1/query') ? prometheus(request.url) : kubernetes(request),
  );
  const kubeconfig = tempFile(
    'kubeconfig',
    JSON.stringify({
      'current-context': 'test',
      clusters: [{ name: 'test', cluster: { server: server.url, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'test', user: {} }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    }),
  );
  vi.stubEnv('KUBECONFIG', kubeconfig);
  onTestFinished(() => (vi.unstubAllEnvs(), server.stop()));

  const source = (query, options = {}) => ({ prometheus: { url: server.url, query: `${query}`, ...options } });
  /** Its demand needs five replicas. */
  const workload = (name, keys = {}) => ({
    name,
    demand: source(35),
    capacityPerReplica: 10,
    backend: { scale: { namespace: 'ml', kind: 'Deployment', name } },
    maxReplicas: 50,
    ...keys,
  });
  const configure = (...workloads) => tempFile('prescale.yaml', JSON.stringify({ workloads }));
  return { state, requests: server.requests, kubeconfig, source, workload, configure };
}
