import type { Labels, Resources } from '@prescale/core';
import { parseQuantities } from '../../accelerators/quantity.js';
import { hasDevice, isNodeReady } from '../../accelerators/readiness.js';
import { fill, occupy, roomOf } from '../../accelerators/room.js';
import type { Inventory } from '../inventory/inventory.js';
import type { NodeWithPods } from '../nodes/nodes.js';
import { claimOf } from '../objects/pod-requests.js';
import { holdingsIn } from '../placeholders/holdings.js';
import type { Order } from './buffer.js';

/** A count of nodes, as a buffer makes it up. */
export interface SpareRoom extends Order {
  /** Nodes that real pods run on or wait for. The rest are spare. */
  readonly forWork: number;
  /** Of the count, those that have joined the cluster. */
  readonly arrived: number;
  readonly ready: number;
}

/**
 * A buffer has a chunk of `perNode` for each spare node, and one for each busy node that still has room for it, as such a
 * chunk brings no node. Chunks that ask for nothing fit on every node, so their count stays right while pods come and go.
 */
export function spareRoomFor(
  wanted: number,
  inventory: Inventory,
  nodeSelector: Labels,
  perNode: Resources,
): SpareRoom {
  const { forWork, busy, ready: readyBusy } = holdingsIn({ placeholders: [], ...inventory }, nodeSelector, perNode);
  const nodes = Math.max(wanted, forWork);
  const takesChunk = ({ node, pods }: NodeWithPods): boolean => {
    const empty = roomOf({ allocatable: parseQuantities(node.status?.allocatable), labels: node.metadata.labels });
    return fill(pods.map(claimOf).reduce(occupy, empty), { requests: perNode }, 1).placed === 1;
  };
  const awaitsDevices = ({ node }: NodeWithPods) =>
    hasDevice(perNode) && !hasDevice(parseQuantities(node.status?.allocatable));

  const open = inventory.nodes.filter(({ node }) => !node.spec?.unschedulable && !node.metadata.deletionTimestamp);
  const absorbed = open.filter((one) => busy.has(one.node.metadata.name) && takesChunk(one)).length;
  const idle = open.filter(({ node }) => !busy.has(node.metadata.name));
  const amongIdle = (test: (one: NodeWithPods) => boolean) => Math.min(nodes - busy.size, idle.filter(test).length);
  return {
    nodes,
    chunks: nodes > forWork ? nodes - forWork + absorbed : 0,
    forWork,
    arrived: busy.size + amongIdle((one) => takesChunk(one) || awaitsDevices(one)),
    ready: readyBusy + amongIdle((one) => takesChunk(one) && isNodeReady(one.node)),
  };
}
