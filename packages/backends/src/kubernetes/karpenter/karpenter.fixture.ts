import { onTestFinished } from 'vitest';
import { startMachines } from '../inventory/machines.fixture.js';

const [POOLS, CLAIMS] = ['nodepools', 'nodeclaims'].map((plural) => `/apis/karpenter.sh/v1/${plural}`);
const apiVersion = 'karpenter.sh/v1';
const CLAIM_SPEC = {
  nodeClassRef: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'gpu' },
  requirements: [],
};

/** A NodePool, and a stand-in for Karpenter's static capacity that acts at each `step`. The `cloud` may run out of `stock`. */
export async function startKarpenter(cluster, name, spec, ofMachines = {}) {
  const { kube } = cluster;
  const [path, labels] = [`${POOLS}/${name}`, { 'karpenter.sh/nodepool': name }];
  const machines = startMachines(cluster, { ...labels, 'karpenter.sh/initialized': 'true' }, ofMachines);
  const cloud = { stock: Infinity, error: 'InsufficientInstanceCapacity' };
  const ownClaims = `${CLAIMS}?labelSelector=karpenter.sh/nodepool=${name}`;
  await kube.create(POOLS, {
    apiVersion,
    kind: 'NodePool',
    metadata: { name },
    spec: { template: { spec: CLAIM_SPEC }, ...spec },
  });
  onTestFinished(() => Promise.all([kube.delete(path), kube.delete(ownClaims)]));
  const pool = () => kube.get(path);

  async function launch(now) {
    const metadata = { generateName: `${name}-`, labels };
    const claim = (await kube.create(CLAIMS, { apiVersion, kind: 'NodeClaim', metadata, spec: CLAIM_SPEC })).metadata
      .name;
    if (machines.names().length < cloud.stock) {
      machines.launch(claim, now);
      return kube.patch(`${CLAIMS}/${claim}/status`, { status: { providerID: `aws:///a/${claim}` } });
    }
    await kube.create('/api/v1/namespaces/default/events', {
      metadata: { generateName: `${claim}.` },
      involvedObject: { apiVersion, kind: 'NodeClaim', name: claim },
      ...{ type: 'Warning', reason: 'InsufficientCapacityError', lastTimestamp: new Date(now) },
      message: `NodeClaim ${claim} event: insufficient capacity, with fleet error(s), ${cloud.error}`,
    });
    await kube.delete(`${CLAIMS}/${claim}`);
  }

  /** Those with the fewest pods go first, whatever the pods are, and busy ones too. */
  async function deprovision(count) {
    const { items } = await kube.get('/api/v1/pods');
    const costOf = (node) => items.filter(({ spec }) => spec.nodeName === node).length;
    const victims = machines
      .names()
      .sort((a, b) => costOf(a) - costOf(b))
      .slice(0, count);
    await Promise.all(victims.flatMap((node) => [kube.delete(`${CLAIMS}/${node}`), machines.remove(node)]));
  }

  async function step(now) {
    const lacking = (await pool()).spec.replicas - machines.names().length;
    if (lacking < 0) await deprovision(-lacking);
    await Promise.all(Array.from({ length: lacking }, () => launch(now)));
    await machines.boot(now);
  }
  return { path, labels, cloud, machines, pool, step };
}
