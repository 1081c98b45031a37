import type { Labels } from '@prescale/core';

/** How a cloud marks its GPU nodes. */
export interface Provider {
  /** The node label that holds the type of GPU, or `null` if the provider has none. */
  readonly gpuLabel: string | null;
  /** Some values of that label. Never an allow-list: such lists lag years behind the hardware. */
  readonly gpuTypes?: readonly string[];
}

const GKE_LABEL = 'cloud.google.com/gke-accelerator';

const teslas = (...models: string[]) => models.map((model) => `nvidia-tesla-${model}`);

/** The providers that prescale knows. The labels are those that the Cluster Autoscaler reads. */
export const PROVIDERS = {
  gke: {
    gpuLabel: GKE_LABEL,
    gpuTypes: [
      ...teslas('k80', 'p4', 'p100', 'v100', 't4', 'a100'),
      'nvidia-a100-80gb',
      'nvidia-h100-80gb',
      'nvidia-l4',
    ],
  },
  ack: { gpuLabel: 'aliyun.accelerator/nvidia_name', gpuTypes: ['Tesla-P4', 'M40', 'P100', 'V100', 'NVIDIA-A10'] },
  aws: {
    gpuLabel: 'k8s.amazonaws.com/accelerator',
    gpuTypes: [...teslas('k80', 'p100', 'v100', 't4', 'a100'), 'nvidia-a10g', 'nvidia-l4', 'nvidia-l40s'],
  },
  azure: { gpuLabel: 'kubernetes.azure.com/accelerator', gpuTypes: teslas('k80', 'p100', 'v100', 'a100') },
  baidu: { gpuLabel: 'baidu/nvidia_name', gpuTypes: [] },
  civo: { gpuLabel: 'civo.com/gpu-node', gpuTypes: [] },
  cloudstack: { gpuLabel: 'accelerator', gpuTypes: [] },
  clusterApi: { gpuLabel: 'cluster-api/accelerator', gpuTypes: [] },
  digitalocean: { gpuLabel: 'cloud.digitalocean.com/gpu-node', gpuTypes: [] },
  equinix: { gpuLabel: GKE_LABEL, gpuTypes: [] },
  hetzner: { gpuLabel: 'hcloud/gpu-node', gpuTypes: [] },
  huawei: { gpuLabel: GKE_LABEL, gpuTypes: [] },
  magnum: { gpuLabel: 'magnum.openstack.org/gpu', gpuTypes: [] },
  ovhcloud: { gpuLabel: 'node.kubernetes.ovhcloud.com/gpu', gpuTypes: [] },
  scaleway: { gpuLabel: 'k8s.scw.cloud/gpu', gpuTypes: [] },
  tencent: { gpuLabel: 'cloud.tencent.com/tke-accelerator', gpuTypes: [] },
  bareMetal: { gpuLabel: null, gpuTypes: [] },
} as const satisfies Record<string, Required<Provider>>;

/** The name of a provider in `PROVIDERS`. */
export type ProviderName = keyof typeof PROVIDERS;

/**
 * The type of GPU that a node's labels name, whether or not the provider lists it. GKE's label counts on every
 * provider. Without a provider, so does the label of each in `PROVIDERS`.
 */
export function gpuTypeOf(labels: Labels | undefined, provider?: Provider): string | undefined {
  const providers = provider ? [provider, PROVIDERS.gke] : Object.values(PROVIDERS);
  return providers
    .map(({ gpuLabel }) => (gpuLabel === null ? undefined : labels?.[gpuLabel]))
    .find((type) => type !== undefined);
}
