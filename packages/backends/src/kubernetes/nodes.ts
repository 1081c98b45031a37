import type { Context, Labels } from '@prescale/core';
import type { Api } from './api.js';

/** Quantities as Kubernetes spells them, such as `500m` and `16Gi`. */
export type Quantities = Readonly<Record<string, string>>;

export interface Metadata {
  readonly name: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly resourceVersion?: string;
  readonly creationTimestamp?: string;
  readonly deletionTimestamp?: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly ownerReferences?: readonly { readonly kind: string }[];
  readonly managedFields?: readonly FieldsOwned[];
}

/** The fields of an object that one writer was the last to set. */
export interface FieldsOwned {
  readonly manager?: string;
  readonly subresource?: string;
  readonly fieldsV1?: Readonly<Record<string, Readonly<Record<string, object>> | undefined>>;
}

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  readonly lastTransitionTime?: string;
}

export interface Node {
  readonly metadata: Metadata;
  readonly spec?: {
    readonly providerID?: string;
    readonly unschedulable?: boolean;
    readonly taints?: readonly { readonly key: string }[];
  };
  readonly status?: {
    readonly capacity?: Quantities;
    readonly allocatable?: Quantities;
    readonly conditions?: readonly Condition[];
  };
}

export interface Container {
  readonly restartPolicy?: string;
  readonly resources?: { readonly requests?: Quantities; readonly limits?: Quantities };
}

export interface PodSpec {
  readonly nodeName?: string;
  readonly nodeSelector?: Labels;
  readonly priority?: number;
  readonly containers: readonly Container[];
  readonly initContainers?: readonly Container[];
  readonly overhead?: Quantities;
  readonly resources?: Container['resources'];
  readonly schedulingGates?: readonly unknown[];
}

export interface Pod {
  readonly metadata: Metadata;
  readonly spec: PodSpec;
  readonly status?: {
    readonly phase?: string;
    readonly nominatedNodeName?: string;
    readonly conditions?: readonly Condition[];
  };
}

export const NODES = { apiVersion: 'v1', plural: 'nodes' } as const;
export const PODS = { apiVersion: 'v1', plural: 'pods' } as const;

/** Marks a pause pod of the `placeholders` backend, and holds that backend's name. */
export const PLACEHOLDER_LABEL = 'prescale/placeholder';

const UNFINISHED = 'status.phase!=Succeeded,status.phase!=Failed';
const READS_AT_ONCE = 8;

export function selectorOf(labels: Labels): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(',');
}

export function listNodes(api: Api, labelSelector: string, context: Context): Promise<Node[]> {
  return api.list<Node>(NODES, { labelSelector }, context);
}

/** The unfinished pods on a node, or with an empty name, those that have none yet. */
export function podsOn(api: Api, nodeName: string, context: Context): Promise<Pod[]> {
  return api.list<Pod>(PODS, { fieldSelector: `spec.nodeName=${nodeName},${UNFINISHED}` }, context);
}

/** Node by node, which the API server has an index for: a pool is often a small part of a large cluster. */
export async function withPods(
  api: Api,
  nodes: readonly Node[],
  context: Context,
): Promise<{ node: Node; pods: Pod[] }[]> {
  const found: { node: Node; pods: Pod[] }[] = [];
  for (let from = 0; from < nodes.length; from += READS_AT_ONCE) {
    const some = nodes.slice(from, from + READS_AT_ONCE);
    const reads = some.map(async (node) => ({ node, pods: await podsOn(api, node.metadata.name, context) }));
    found.push(...(await Promise.all(reads)));
  }
  return found;
}

/** Whether a pod comes and goes with its node: a DaemonSet's, or a static one. */
export function belongsToNode({ metadata }: Pod): boolean {
  return metadata.ownerReferences?.some(({ kind }) => kind === 'DaemonSet' || kind === 'Node') ?? false;
}

export const isPlaceholder = ({ metadata }: Pod): boolean => metadata.labels?.[PLACEHOLDER_LABEL] !== undefined;

/** Whether a pod makes its node busy. The cluster's own services do not, as a drain moves them without loss. */
export function isWork(pod: Pod): boolean {
  const isClusterService = pod.metadata.namespace === 'kube-system' && pod.metadata.ownerReferences !== undefined;
  return !belongsToNode(pod) && !isPlaceholder(pod) && !isClusterService;
}
