import type { Host, Marker } from '../cloud-policy/provider.js';
import type { Api } from '../kubernetes/client/api.js';
import { NODES } from '../kubernetes/nodes/nodes.js';
import type { Node } from '../kubernetes/objects/types.js';

/** A machine, and the node that it is, if the cluster shows one. */
export interface NodeHost extends Host {
  readonly node?: Node;
}

const DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
// So that a later process can tell prescale's mark from an operator's.
const OURS = 'prescale/busy';

/** Has the Cluster Autoscaler pass a node over. */
export const nodeMarker = (api: Api): Marker<NodeHost> => ({
  markOf({ node }) {
    const has = (annotation: string) => node?.metadata.annotations?.[annotation] === 'true';
    return node && (!has(DISABLED) ? 'none' : has(OURS) ? 'prescale' : 'operator');
  },
  async set(hosts, isOn, _, context) {
    const value = isOn ? 'true' : null;
    const patch = { metadata: { annotations: { [DISABLED]: value, [OURS]: value } } };
    for (const { node } of hosts) if (node) await api.patch({ ...NODES, name: node.metadata.name }, patch, context);
  },
});
