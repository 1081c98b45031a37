import type { Labels, Resources } from '@prescale/core';
import { gpuTypeOf, type GpuProvider } from './providers.js';
import { parseQuantities } from './quantity.js';

/** The parts of a Kubernetes Node that say whether it can serve. */
export interface NodeLike {
  /** Its `labels` say whether it should have a GPU. */
  readonly metadata?: { readonly labels?: Labels };
  /** What its kubelet reports. */
  readonly status?: {
    /** What it offers to pods, as Kubernetes quantities. */
    readonly allocatable?: Readonly<Record<string, string>>;
    /** The one whose `type` is `Ready` must have the `status` `True`. */
    readonly conditions?: readonly { readonly type: string; readonly status: string }[];
  };
}

// Dynamic Resource Allocation publishes devices as objects of their own, and never as allocatable.
// The first label is GKE's, and the second is the one that the open-source Cluster Autoscaler reads.
const DRA_LABELS = ['cloud.google.com/gke-nvidia-gpu-dra-driver', 'cloud.google.com/gke-gpu-dra-driver'];

// Karpenter on AWS gives this in place of the label that the Cluster Autoscaler reads.
const KARPENTER_GPU_LABEL = 'karpenter.k8s.aws/instance-gpu-name';

// Extended resources that a node has long before its GPU driver is installed: network interfaces and the like.
const NOT_ACCELERATORS =
  /(^|\.)(kubernetes\.io|kubevirt\.io)\/|^(vpc\.amazonaws\.com|networking\.gke\.io|rdma|aliyun\/)/;

/** Whether a resource stands for an accelerator, which any extended resource may. */
export function isDevice(resource: string): boolean {
  return resource.includes('/') && !NOT_ACCELERATORS.test(resource);
}

export function hasDevice(resources: Resources): boolean {
  return Object.entries(resources).some(([name, amount]) => isDevice(name) && amount > 0);
}

export function hasReadyCondition({ status }: NodeLike): boolean {
  return status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

/**
 * Whether a node can serve. A Ready node with a GPU label and no allocatable device cannot: its driver is still being
 * installed. `provider` says which label that is, as for `gpuTypeOf`. Default: that of any in `GPU_PROVIDERS`.
 *
 * GKE's label and `karpenter.k8s.aws/instance-gpu-name` count on every provider. GKE's nodes that offer GPUs through
 * Dynamic Resource Allocation are exempt, by the label `cloud.google.com/gke-nvidia-gpu-dra-driver` or
 * `cloud.google.com/gke-gpu-dra-driver`.
 */
export function isNodeReady(node: NodeLike, provider?: GpuProvider): boolean {
  if (!hasReadyCondition(node)) return false;
  const { metadata, status } = node;
  const labels = metadata?.labels;
  const gpuType = gpuTypeOf(labels, provider) ?? labels?.[KARPENTER_GPU_LABEL];
  if (gpuType === undefined || DRA_LABELS.some((label) => labels?.[label] === 'true')) return true;
  return hasDevice(parseQuantities(status?.allocatable));
}
