import { onTestFinished } from 'vitest';
import { kubeConfigFrom } from '../kubernetes/kubeconfig.fixture.js';
import { startGke } from './container.fixture.js';

/**
 * A fake GKE whose instances join a real control plane. It takes what `startGke` takes. An instance registers as a
 * Ready node `registerSteps` after it runs, and offers its `devices` `deviceSteps` later still. The first nodes are
 * there at once. Time passes only by `await step()`, and the nodes go when the test ends.
 */
export async function startGkeIn(
  { kube, nodes, kubeconfig },
  {
    registerSteps = 2,
    deviceSteps = 3,
    devices = { 'nvidia.com/gpu': '1' },
    labels = { 'cloud.google.com/gke-accelerator': 'nvidia-l4' },
    allocatable = {},
    spec = {},
    ...pool
  } = {},
) {
  const fake = await startGke(pool);
  const { state } = fake;
  /** The names of the nodes that never get their devices. */
  state.driverless = [];
  const ages = new Map(fake.names().map((name) => [name, registerSteps + deviceSteps]));
  const [registered, equipped] = [new Set(), new Set()];
  const node = { labels: { 'cloud.google.com/gke-nodepool': state.nodePool, ...labels }, allocatable, spec };

  async function sync() {
    const running = fake.instances().filter(({ instanceStatus }) => instanceStatus === 'RUNNING');
    for (const { name } of running) {
      const age = ages.get(name) ?? 0;
      ages.set(name, age + 1);
      if (age >= registerSteps && !registered.has(name)) await nodes.add(name, node).then(() => registered.add(name));
      if (age < registerSteps + deviceSteps || equipped.has(name) || state.driverless.includes(name)) continue;
      await nodes.offer(name, devices);
      equipped.add(name);
    }
    for (const name of registered) {
      if (!fake.names().includes(name)) await nodes.remove(name).then(() => registered.delete(name));
    }
  }

  // The autoscaler needs a node for as long as it has a pod that is not a DaemonSet's.
  async function readBusyNodes() {
    const { items } = await kube.get('/api/v1/pods?fieldSelector=spec.nodeName!=');
    const isDaemon = ({ metadata }) => metadata.ownerReferences?.some(({ kind }) => kind === 'DaemonSet');
    return items.filter((pod) => !isDaemon(pod)).map((pod) => pod.spec.nodeName);
  }

  async function step(times = 1) {
    for (let i = 0; i < times; i++) {
      if (state.autoscaling) state.busy = await readBusyNodes();
      fake.step();
      await sync();
    }
  }

  onTestFinished(() => Promise.all([...registered].map((name) => nodes.remove(name))));
  await sync();
  return {
    ...fake,
    options: { ...fake.options, kubeConfig: kubeConfigFrom(kubeconfig) },
    step,
    settle: () => step(20),
    /** The names of the nodes that offer their devices. */
    usable: () => [...equipped].filter((name) => registered.has(name)),
  };
}
