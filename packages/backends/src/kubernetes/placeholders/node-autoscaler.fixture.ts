import { randomUUID } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../../../../../test/programs/workload.fixture.js';

const GPU = 'nvidia.com/gpu';
const gpusOf = ({ spec }) => Number(spec.containers[0].resources.limits?.[GPU] ?? 0);
const isRefused = ({ status }) => status.conditions?.some(({ reason }) => reason === 'Unschedulable');

/**
 * Stands in for a cluster's node autoscaler, on the test's time: it orders nodes of four GPUs for the pods that the
 * real scheduler has refused. A node registers `registerMs` later, and has its GPUs `gpusMs` after the order.
 */
export function startNodeAutoscaler({ kube, nodes }, namespace, { registerMs = 0, gpusMs = 0 } = {}) {
  const nodeSelector = { pool: `l4-${randomUUID().slice(0, 8)}` };
  const labels = { ...nodeSelector, 'cloud.google.com/gke-accelerator': 'nvidia-l4' };
  const orders = [];
  const listPods = async () => (await kube.get(`/api/v1/namespaces/${namespace}/pods`)).items;
  const waiting = async () => (await listPods()).filter(({ spec }) => !spec.nodeName);
  onTestFinished(() => Promise.all(orders.map(({ name }) => nodes.remove(name))));

  async function step(now) {
    const refused = await eventually(async () => {
      const pods = await waiting();
      expect(pods.every(isRefused)).toBe(true);
      return pods;
    });
    const wanted = Math.ceil(refused.reduce((sum, pod) => sum + gpusOf(pod), 0) / 4);
    while (orders.filter(({ hasGpus }) => !hasGpus).length < wanted) {
      orders.push({ name: `${nodeSelector.pool}-${orders.length}`, at: now });
    }
    for (const order of orders) {
      if (!order.isThere && now >= order.at + registerMs) await nodes.add(order.name, { labels });
      order.isThere ||= now >= order.at + registerMs;
      if (order.hasGpus || now < order.at + gpusMs) continue;
      await nodes.offer(order.name, { [GPU]: '4' });
      order.hasGpus = true;
      await eventually(async () => expect((await listPods()).map(({ spec }) => spec.nodeName)).toContain(order.name));
    }
  }
  return { nodeSelector, orders, step };
}
