import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from './kube-client.fixture.js';

const POLL_MS = 250;
const HEARTBEAT_MS = 10_000;
const NODES = '/api/v1/nodes';

export const NODE_NAME = 'gpu-1';

/** A pod with this label stays as it is: unready if it is starting, and Ready if it is terminating. */
export const FROZEN_LABEL = 'test.prescale/frozen';

/** Stands in for the kubelets of every node, the first a large one with GPUs. It starts and ends pods, and runs no container. */
export async function startKubelet(kube: KubeClient) {
  const names = new Set<string>();
  const nodes = {
    /** Registers a Ready node. */
    async add(name: string, { labels = {}, allocatable = {}, spec = {} } = {}) {
      const room = { cpu: '8', memory: '32Gi', pods: '110', ...allocatable };
      const status = { capacity: room, allocatable: room, conditions: [condition('Ready')] };
      const metadata = { name, labels: { 'kubernetes.io/hostname': name, ...labels } };
      await kube.create(NODES, { metadata, spec, status });
      names.add(name);
    },
    /** As a device plugin does once the driver is installed. */
    offer: (name: string, resources: object) =>
      kube.patch(`${NODES}/${name}/status`, { status: { capacity: resources, allocatable: resources } }),
    async remove(name: string) {
      if (!names.delete(name)) return;
      await kube.delete(`${NODES}/${name}`);
      const { items } = await kube.get(`/api/v1/pods?fieldSelector=spec.nodeName=${name}`);
      await Promise.allSettled(items.map((pod) => kube.delete(`${pathOf(pod)}?gracePeriodSeconds=0`)));
    },
  };
  await nodes.add(NODE_NAME, { allocatable: { cpu: '512', memory: '2Ti', pods: '500', 'nvidia.com/gpu': '500' } });
  let beatAt = Date.now();

  async function sync() {
    if (Date.now() - beatAt > HEARTBEAT_MS) {
      const beat = { status: { conditions: [condition('Ready')] } };
      await Promise.allSettled([...names].map((name) => kube.patch(`${NODES}/${name}/status`, beat)));
      beatAt = Date.now();
    }
    const { items } = await kube.get('/api/v1/pods?fieldSelector=spec.nodeName!=');
    await Promise.allSettled(items.map(syncPod));
  }

  async function syncPod(pod) {
    if (pod.metadata.labels?.[FROZEN_LABEL]) return;
    if (pod.metadata.deletionTimestamp) return kube.delete(`${pathOf(pod)}?gracePeriodSeconds=0`);
    if (pod.status.phase !== 'Pending') return;
    const conditions = ['PodScheduled', 'Initialized', 'ContainersReady', 'Ready'].map(condition);
    await kube.patch(`${pathOf(pod)}/status`, { status: { phase: 'Running', startTime: new Date(), conditions } });
  }

  let isRunning = true;
  const loop = (async () => {
    // A failed round is left to the next, as a test may have stopped the API server.
    while (isRunning) await Promise.allSettled([sync(), sleep(POLL_MS)]);
  })();

  return {
    nodes,
    stop() {
      isRunning = false;
      return loop;
    },
  };
}

const pathOf = ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;

function condition(type: string) {
  const now = new Date();
  return { type, status: 'True', lastTransitionTime: now, lastHeartbeatTime: now };
}
