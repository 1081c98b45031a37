import type { Indexed } from '../client/caches.js';
import { NODES } from '../nodes/nodes.js';
import { PODS } from '../objects/pods.js';
import type { Container, Metadata, Node, Pod } from '../objects/types.js';

// What is cached of the whole cluster's nodes and pods: the fields that packing and the backends of nodes read.

const READ_ANNOTATIONS = /^(prescale\/|karpenter\.sh\/do-not-disrupt|scheduler\.framework\.gpushare|ALIYUN_COM_GPU)/;

function keepMetadata({ annotations = {}, ownerReferences, ...metadata }: Metadata): Metadata {
  return {
    ...metadata,
    managedFields: undefined,
    annotations: Object.fromEntries(Object.entries(annotations).filter(([key]) => READ_ANNOTATIONS.test(key))),
    ownerReferences: ownerReferences?.map(({ kind }) => ({ kind })),
  };
}

function keepNode({ metadata, spec, status: { capacity, allocatable, conditions } = {} }: Node): Node {
  const ready = conditions?.filter(({ type }) => type === 'Ready');
  return { metadata: keepMetadata(metadata), spec, status: { capacity, allocatable, conditions: ready } };
}

function keepPod({ metadata, spec, status = {} }: Pod): Pod {
  const { nodeName, nodeSelector, overhead, resources, schedulingGates, resourceClaims } = spec;
  const { phase, nominatedNodeName, resourceClaimStatuses } = status;
  const keepContainer = ({ resources, restartPolicy }: Container): Container => ({ resources, restartPolicy });
  const [containers, initContainers] = [spec.containers.map(keepContainer), spec.initContainers?.map(keepContainer)];
  const conditions = status.conditions?.filter(({ type, status }) => type === 'PodScheduled' && status !== 'True');
  return {
    metadata: keepMetadata(metadata),
    spec: { nodeName, nodeSelector, overhead, resources, schedulingGates, resourceClaims, containers, initContainers },
    status: { phase, nominatedNodeName, resourceClaimStatuses, conditions },
  };
}

export const ALL_NODES: Indexed<Node, Node> = { collection: NODES, keep: keepNode };

/** Found by the name of their node, which is empty while they have none. */
export const ALL_PODS: Indexed<Pod, Pod> = {
  collection: PODS,
  keep: keepPod,
  termsOf: ({ spec }) => [spec.nodeName ?? ''],
};
