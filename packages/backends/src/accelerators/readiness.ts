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
const DRA_LABEL = 'cloud.google.com/gke-gpu-dra-driver';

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
 * installed. It knows the label of every provider in `GPU_PROVIDERS`.
 */
export function isNodeReady(node: NodeLike): boolean {
  return isNodeReadyOn(node, undefined);
}

/** `isNodeReady` for one provider, which may be your own. GKE's label counts too. `undefined` stands for all. */
export function isNodeReadyOn(node: NodeLike, provider: GpuProvider | undefined): boolean {
  if (!hasReadyCondition(node)) return false;
  const { metadata, status } = node;
  const labels = metadata?.labels;
  if (gpuTypeOf(labels, provider) === undefined || labels?.[DRA_LABEL] === 'true') return true;
  return hasDevice(parseQuantities(status?.allocatable));
}
