import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { METRICS_API, METRICS_DNS_NAME, readingsIn, startExternalMetrics } from './external-metrics.fixture.js';
import { createKubeClient } from './kube-client.fixture.js';
import { startKubelet } from './kubelet.fixture.js';
import { createCertificate, freePorts, startInScope, startProgram } from './process.fixture.js';

export const CLUSTER_PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'openssl'];

/** What ServiceAccounts outside `kube-system` try to write. */
const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', userGroups: ['system:serviceaccounts:kube-system'] },
    { level: 'Metadata', userGroups: ['system:serviceaccounts'], verbs: ['create', 'update', 'patch', 'delete'] },
  ],
};

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** A client with every right, and the other means that a test needs within a namespace. `address` is plain data. */
export function connectTo(address: { server: string; folder: string; certFile: string; adminToken: string }) {
  const { server, folder, certFile, adminToken } = address;

  /** Writes a kubeconfig that signs in with `token`, and gives its path. */
  function kubeconfigFor(token: string) {
    const path = join(folder, `kubeconfig-${randomUUID()}`);
    writeFileSync(path, kubeconfigText({ server, 'certificate-authority': certFile }, { token }));
    return path;
  }
  const kube = createKubeClient(server, readFileSync(certFile, 'utf8'), adminToken);
  return { address, server, kube, kubeconfig: kubeconfigFor(adminToken), kubeconfigFor, ...readingsIn(folder) };
}

/**
 * A real etcd, API server, controller manager and scheduler on loopback, with a fake kubelet and metrics API.
 * It is for a file that adds nodes, restarts the API server or looks at the whole cluster. Others use `joinCluster`.
 */
export function startCluster({ withControllers = true } = {}) {
  return startInScope(async ({ folder, keep }) => {
    const [clientPort, peerPort, apiPort] = await freePorts(3);
    const [etcdUrl, peerUrl] = [`http://127.0.0.1:${clientPort}`, `http://127.0.0.1:${peerPort}`];
    const server = `https://127.0.0.1:${apiPort}`;
    const tls = createCertificate(folder, METRICS_DNS_NAME);
    const adminToken = randomUUID();
    writeFileSync(join(folder, 'tokens.csv'), `${adminToken},admin,1,system:masters\n`);
    writeFileSync(join(folder, 'audit.json'), JSON.stringify(AUDIT_POLICY));

    const connection = connectTo({ server, folder, certFile: tls.certFile, adminToken });
    const { kube, kubeconfig } = connection;
    keep(kube);
    const serves = (path: string) => () => kube.get(path).then(() => true);
    const start = (name: string, flags: Record<string, unknown>) => {
      const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
      // An empty environment, so that no proxy or kubeconfig of the machine's is picked up.
      return keep(startProgram(name, args, { cwd: folder, env: {} }));
    };

    const etcd = start('etcd', {
      'data-dir': 'etcd',
      'unsafe-no-fsync': true,
      'listen-client-urls': etcdUrl,
      'advertise-client-urls': etcdUrl,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
    });
    await etcd.until(async () => (await fetch(`${etcdUrl}/health`)).ok);

    const apiFlags = {
      'etcd-servers': etcdUrl,
      'secure-port': apiPort,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'endpoint-reconciler-type': 'none',
      'tls-cert-file': tls.certFile,
      'tls-private-key-file': tls.keyFile,
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'service-account-issuer': server,
      'service-account-key-file': tls.keyFile,
      'service-account-signing-key-file': tls.keyFile,
      'service-cluster-ip-range': '10.0.0.0/24',
      'audit-policy-file': 'audit.json',
      'audit-log-path': 'audit.log',
      'feature-gates': 'HPAScaleToZero=true',
    };
    let apiServer = start('kube-apiserver', apiFlags);
    await apiServer.until(serves('/readyz'));
    if (!withControllers) return { kube, kubeconfig, etcdUrl };

    /** Kills the API server, and once `meanwhile` is done starts another on the same port and data. */
    async function restartApiServer(meanwhile?: () => Promise<unknown>) {
      await apiServer.stop();
      try {
        await meanwhile?.();
      } finally {
        apiServer = start('kube-apiserver', apiFlags);
        await apiServer.until(serves('/readyz'));
      }
    }

    const metrics = keep(await startExternalMetrics(kube, tls, folder));
    await metrics.register();
    await apiServer.until(serves(METRICS_API));

    const asController = { kubeconfig, 'bind-address': '127.0.0.1', 'secure-port': 0, 'leader-elect': false };
    start('kube-scheduler', asController);
    const controllers = start('kube-controller-manager', {
      ...asController,
      'kube-api-qps': 200,
      'horizontal-pod-autoscaler-sync-period': '1s',
      'horizontal-pod-autoscaler-downscale-stabilization': '1s',
    });
    const { nodes } = keep(await startKubelet(kube));
    await controllers.until(serves('/api/v1/namespaces/default/serviceaccounts/default'));

    /** The API server's own record of those writes, oldest first. */
    const audit = () =>
      readFileSync(join(folder, 'audit.log'), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));

    return { ...connection, nodes, restartApiServer, audit };
  });
}

/** A kubeconfig with one context. */
export function kubeconfigText(cluster: object, user: object, name = 'test') {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    'current-context': name,
  });
}
