import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from './kube-client.fixture.js';

const POLL_MS = 250;
const HEARTBEAT_MS = 10_000;

export const NODE_NAME = 'gpu-1';

/** A pod with this label stays as it is: unready if it is starting, and Ready if it is terminating. */
export const FROZEN_LABEL = 'test.prescale/frozen';

/** Stands in for the kubelet of one large GPU node: it starts and ends pods, and runs no container. */
export async function startKubelet(kube: KubeClient, name = NODE_NAME) {
  const room = { cpu: '512', memory: '2Ti', pods: '500', 'nvidia.com/gpu': '500' };
  const status = () => ({ capacity: room, allocatable: room, conditions: [condition('Ready')] });
  await kube.create('/api/v1/nodes', { metadata: { name }, status: status() });
  let beatAt = Date.now();

  async function sync() {
    if (Date.now() - beatAt > HEARTBEAT_MS) {
      await kube.patch(`/api/v1/nodes/${name}/status`, { status: status() });
      beatAt = Date.now();
    }
    const { items } = await kube.get(`/api/v1/pods?fieldSelector=spec.nodeName=${name}`);
    await Promise.allSettled(items.map(syncPod));
  }

  async function syncPod({ metadata, status }) {
    const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
    if (metadata.labels?.[FROZEN_LABEL]) return;
    if (metadata.deletionTimestamp) return kube.delete(`${path}?gracePeriodSeconds=0`);
    if (status.phase !== 'Pending') return;
    const conditions = ['PodScheduled', 'Initialized', 'ContainersReady', 'Ready'].map(condition);
    await kube.patch(`${path}/status`, { status: { phase: 'Running', startTime: new Date(), conditions } });
  }

  let isRunning = true;
  const loop = (async () => {
    // A failed round is left to the next, as a test may have stopped the API server.
    while (isRunning) await Promise.allSettled([sync(), sleep(POLL_MS)]);
  })();

  return {
    stop() {
      isRunning = false;
      return loop;
    },
  };
}

function condition(type: string) {
  const now = new Date();
  return { type, status: 'True', lastTransitionTime: now, lastHeartbeatTime: now };
}
