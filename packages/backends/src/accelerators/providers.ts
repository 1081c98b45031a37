import type { Labels } from '@prescale/core';

/** How a cloud marks its GPU nodes. */
export interface GpuProvider {
  /** The node label that holds the type of GPU, or `null` if the provider has none. */
  readonly gpuLabel: string | null;
  /** Some values of that label. Never an allow-list: such lists lag years behind the hardware. Default: none. */
  readonly gpuTypes?: readonly string[];
}

/** The name of a provider in `GPU_PROVIDERS`. */
export type GpuProviderName =
  | 'gke'
  | 'ack'
  | 'aws'
  | 'azure'
  | 'baidu'
  | 'civo'
  | 'cloudstack'
  | 'clusterApi'
  | 'digitalocean'
  | 'equinix'
  | 'hetzner'
  | 'huawei'
  | 'magnum'
  | 'ovhcloud'
  | 'scaleway'
  | 'tencent'
  | 'bareMetal';

const GKE_LABEL = 'cloud.google.com/gke-accelerator';

const teslas = (...models: string[]) => models.map((model) => `nvidia-tesla-${model}`);

/**
 * The providers that prescale knows. The labels are those that the Cluster Autoscaler reads.
 *
 * The types of GPU are some known ones, and never an allow-list. A provider of your own is such as
 * `{ gpuLabel: 'example.com/card' }`, with `null` for no label.
 */
export const GPU_PROVIDERS: Readonly<Record<GpuProviderName, Required<GpuProvider>>> = {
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
};

/**
 * The type of GPU that a node's labels name, whether or not the provider lists it. GKE's label counts on every
 * provider. Without a provider, so does the label of each in `GPU_PROVIDERS`.
 */
export function gpuTypeOf(labels: Labels | undefined, provider?: GpuProvider): string | undefined {
  const providers = provider ? [provider, GPU_PROVIDERS.gke] : Object.values(GPU_PROVIDERS);
  return providers
    .map(({ gpuLabel }) => (gpuLabel === null ? undefined : labels?.[gpuLabel]))
    .find((type) => type !== undefined);
}
