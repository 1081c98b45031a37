import type { Labels, Resources } from '@prescale/core';

/** Whole cards, or on GKE their shares and partitions. */
export const GPU = 'nvidia.com/gpu';
/** ACK's shared cards, by memory. */
export const GPU_MEMORY = 'aliyun.com/gpu-mem';
/** ACK's shared cards, by compute: 100 is one card. */
export const GPU_COMPUTE = 'aliyun.com/gpu-core.percentage';
/** On a node, a resource that counts its cards. On a pod, a label that spreads its request over as many. */
export const GPU_COUNT = 'aliyun.com/gpu-count';
/** Whole cards that ACK picks by how well they are connected. */
export const CONNECTED_GPU = 'aliyun.com/gpu';
export const ACK_MODE = 'ack.node.gpu.schedule';

const GKE = 'cloud.google.com/gke-';
const SHARING_MODES = ['share', 'cgpu', 'mps', 'core_mem'];

// A card has seven slices of compute. These profiles run out of memory first, or are for cards that have four.
const FEWER_PARTITIONS: Readonly<Record<string, number>> = {
  '1g.6gb': 4,
  '1g.20gb': 4,
  '1g.24gb': 4,
  '1g.35gb': 4,
  '1g.45gb': 4,
  '1g.47gb': 4,
  '2g.12gb': 2,
  '2g.48gb': 2,
};

/** Whether a resource is an NVIDIA card or a part of one. */
export const isOnCards = (resource: string): boolean =>
  resource.startsWith('nvidia.com/') || [GPU_MEMORY, GPU_COMPUTE, CONNECTED_GPU].includes(resource);

/** How many of `nvidia.com/gpu` GKE makes of one card: its partitions, times the clients of time-sharing or MPS. */
export function sharesPerCard(labels: Labels = {}): number {
  return partitionsPerCard(labels) * (countIn(labels[`${GKE}max-shared-clients-per-gpu`]) ?? 1);
}

/**
 * What a node with these labels offers for its cards. ACK's shared memory is in GiB, and is left out unless the label
 * `aliyun.accelerator/nvidia_mem` gives it.
 */
export function resourcesOfCards(cards: number, labels: Labels = {}): Resources {
  const mode = labels[ACK_MODE] ?? (labels.cgpu === 'true' || labels.gpushare === 'true' ? 'share' : 'default');
  if (mode === 'topology') return { [CONNECTED_GPU]: cards };
  if (!SHARING_MODES.includes(mode)) return { [GPU]: cards * sharesPerCard(labels) };
  const mebibytes = countIn(labels['aliyun.accelerator/nvidia_mem']);
  return {
    [GPU_COUNT]: cards,
    ...(mebibytes && { [GPU_MEMORY]: cards * Math.floor(mebibytes / 1024) }),
    ...(mode === 'core_mem' && { [GPU_COMPUTE]: cards * 100 }),
  };
}

/** How many physical cards are behind a node's resources. If nothing tells, they are taken for one. */
export function countCards(resources: Resources, labels: Labels = {}): number {
  const counts = [
    resources[GPU_COUNT],
    countIn(labels['aliyun.accelerator/nvidia_count'] ?? labels['nvidia.com/gpu.count']),
    resources[CONNECTED_GPU],
    (resources[GPU] ?? 0) / sharesPerCard(labels),
    (resources[GPU_COMPUTE] ?? 0) / 100,
  ];
  return Math.ceil(counts.find((count = 0) => count > 0) ?? 1);
}

function partitionsPerCard(labels: Labels): number {
  const [, profile = '', variant] = /^(\d+g\.\d+gb)(.*)/.exec(labels[`${GKE}gpu-partition-size`] ?? '') ?? [];
  // One partition takes the card's media engines. The variants with graphics, or with no such engine, count as usual.
  if (variant === '.me' || variant === '.me.all') return 1;
  // The smallest profile of an 80 GB card takes a quarter of a 40 GB one.
  if (profile === '1g.10gb' && labels[`${GKE}accelerator`] === 'nvidia-tesla-a100') return 4;
  return FEWER_PARTITIONS[profile] ?? Math.max(1, Math.floor(7 / (countIn(profile) ?? 7)));
}

/** The positive whole number that a label begins with. */
export function countIn(label: string | undefined): number | undefined {
  const count = parseInt(label ?? '', 10);
  return count > 0 ? count : undefined;
}
