import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { eventually } from '../../../../../test/programs/workload.fixture.js';
import { loadYaml } from '../kubeconfig.fixture.js';

export const GPU = 'nvidia.com/gpu';
export const DRA = '/apis/resource.k8s.io/v1';

const referenceFile = (name) => join(process.env.PRESCALE_REFERENCE_DIR ?? '', 'facts/api', `${name}.yaml`);

export const hasDefinitions = (names) => names.map(referenceFile).every(existsSync);

/** Installs a real CRD, and waits until it is served. */
export async function define({ kube }, name) {
  // The client renames the keys of a kind that it knows.
  const { metadata, spec } = loadYaml(readFileSync(referenceFile(name), 'utf8').replace(/^kind: .*/m, 'kind: Unknown'));
  await kube.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', { metadata, spec });
  await eventually(() => kube.get(`/apis/${spec.group}/${spec.versions.at(-1).name}/${spec.names.plural}`));
}

/** As NVIDIA's DRA driver publishes a node's cards. */
export function sliceOf(nodeName, cards) {
  const devices = Array.from({ length: cards }, (_, at) => ({
    name: `gpu-${at}`,
    attributes: { type: { string: 'gpu' } },
  }));
  const pool = { name: nodeName, generation: 1, resourceSliceCount: 1 };
  return { metadata: { name: nodeName }, spec: { driver: 'gpu.nvidia.com', nodeName, pool, devices } };
}

/**
 * A cloud's machines, on the test's time. One joins the cluster half of `bootMs` after its launch, and has its cards
 * after all of it: from a device plugin, or `byClaim` in a ResourceSlice.
 */
export function startMachines({ kube, nodes }, labels, { cards = 4, bootMs = 0, byClaim = false } = {}) {
  const all = new Map();
  const remove = (name) => (all.delete(name), nodes.remove(name));
  onTestFinished(() => Promise.all([...all.keys()].map(remove)));

  async function boot([name, machine], now) {
    if (!machine.hasJoined && now >= machine.launchedAt + bootMs / 2) {
      await nodes.add(name, { labels: { ...labels, 'karpenter.k8s.aws/instance-gpu-name': 'l4' } });
      machine.hasJoined = true;
    }
    if (machine.hasCards || now < machine.launchedAt + bootMs) return;
    await (byClaim
      ? kube.create(`${DRA}/resourceslices`, sliceOf(name, cards))
      : nodes.offer(name, { [GPU]: `${cards}` }));
    machine.hasCards = true;
  }

  return {
    cards,
    remove,
    names: () => [...all.keys()],
    ready: () => [...all.values()].filter(({ hasCards }) => hasCards).length,
    launch: (name, now) => void all.set(name, { launchedAt: now }),
    boot: (now) => Promise.all([...all].map((machine) => boot(machine, now))),
  };
}
