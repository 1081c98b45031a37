import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { documentedRules } from '../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import type { Cluster } from './programs/cluster.fixture.js';
import { createScope, startProgram } from './programs/process.fixture.js';
import { startServer } from './programs/server.fixture.js';
import { createWorkload } from './programs/workload.fixture.js';

const BIN = fileURLToPath(new URL('../packages/cli/dist/bin.js', import.meta.url));

export const NAMES = ['ant', 'bee', 'cat', 'dog'];

/** Four Deployments of 2 replicas, and a way to start copies of `prescale run` for them, with the manual's rights. */
export async function createFleet(cluster: Cluster, { leases = {}, workload = {} } = {}) {
  const { folder, keep, stop } = createScope();
  const { namespace, pathOf, podSet, kubeconfigWith } = await createWorkload(cluster);
  onTestFinished(stop);
  const deployments = pathOf('/apis/apps/v1', 'deployments');
  for (const name of NAMES) {
    const labels = { app: name };
    const spec = { ...podSet(2), selector: { matchLabels: labels } };
    await cluster.kube.create(deployments, {
      metadata: { name },
      spec: { ...spec, template: { ...spec.template, metadata: { labels } } },
    });
  }
  /** The replicas that each workload needs. */
  const needs = Object.fromEntries(NAMES.map((name) => [name, 3]));
  const replicas = async () => (await cluster.kube.get(deployments)).items.map(({ spec }) => spec.replicas);

  /** Each copy has a ServiceAccount and a stand-in for Prometheus of its own, which tell what it does. */
  async function startCopy(identity: string) {
    const askedAt = new Map<string, number>();
    let intercept;
    const prometheus = await startServer(async ({ url, body }) => {
      const name = url.searchParams.get('query') ?? new URLSearchParams(body).get('query');
      const isRead = url.pathname.endsWith('/query') && name in needs;
      if (isRead) askedAt.set(name, Date.now());
      const need = isRead && (intercept?.() ?? needs[name]);
      const result = isRead ? [{ metric: {}, value: [Date.now() / 1000, `${need * 7 - 3}`] }] : [];
      const resultType = url.pathname.endsWith('/query') ? 'vector' : 'matrix';
      return { body: { status: 'success', data: { resultType, result } } };
    });
    keep(prometheus);
    const config = {
      ownership: { leases: { namespace, identity, ...leases } },
      store: { clusterStore: { namespace } },
      server: { port: 0 },
      workloads: NAMES.map((name) => ({
        name,
        demand: { prometheus: { url: prometheus.url, query: name } },
        backend: { scale: { namespace, kind: 'Deployment', name } },
        capacityPerReplica: 10,
        maxReplicas: 50,
        ...workload,
      })),
    };
    writeFileSync(join(folder, `${identity}.yaml`), JSON.stringify(config));
    const kubeconfig = await kubeconfigWith([
      ...documentedRules('prescale-copies'),
      ...documentedRules('prescale-scale'),
    ]);
    const env = { KUBECONFIG: kubeconfig, HOME: folder };
    const program = keep(startProgram(process.execPath, [BIN, 'run', `${identity}.yaml`], { cwd: folder, env }));
    const leasesOf = async () => (await cluster.kube.get(pathOf('/apis/coordination.k8s.io/v1', 'leases'))).items;

    return {
      ...program,
      /** The workloads whose demand it has read since then. */
      ranSince: (time: number) => NAMES.filter((name) => askedAt.get(name) > time),
      /** Freezes it while it waits for a demand, and sends the answer, a need for `need` replicas, after that. */
      freezeMidTick: (need: number) =>
        new Promise<void>((resolve) => {
          intercept = () => {
            intercept = undefined;
            void program.stop('SIGSTOP');
            resolve();
            return need;
          };
        }),
      /** Its ServiceAccount, as the writer of its Lease. */
      async user() {
        const { metadata } = (await leasesOf()).find(({ spec }) => spec.holderIdentity === identity);
        return cluster.audit().find(({ objectRef }) => objectRef.name === metadata.name).user.username;
      },
    };
  }

  /** A list that grows by the counts, ten times a second. */
  function watchReplicas() {
    const seen: number[][] = [];
    let isWatching = true;
    keep({ stop: () => (isWatching = false) });
    void (async () => {
      while (isWatching) await Promise.allSettled([replicas().then((counts) => seen.push(counts)), sleep(100)]);
    })();
    return seen;
  }

  return { namespace, needs, replicas, startCopy, watchReplicas };
}
