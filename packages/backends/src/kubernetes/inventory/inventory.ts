import { type Context, isPrescaleError, type Labels } from '@prescale/core';
import { parseQuantities } from '../../accelerators/quantity.js';
import { hasDevice, hasReadyCondition } from '../../accelerators/readiness.js';
import type { Api } from '../client/api.js';
import type { Lister } from '../client/cached-reads.js';
import type { Caches } from '../client/caches.js';
import { type Right, rightsTo } from '../client/rights.js';
import { hasClaims } from '../devices/demand.js';
import { deviceReader, type Devices } from '../devices/devices.js';
import { listNodes, NODE_RIGHTS, NODES, type NodeWithPods, podsOn, withPods } from '../nodes/nodes.js';
import { parseSelector, selectorOf } from '../objects/label-selector.js';
import { hasEnded, PODS } from '../objects/pods.js';
import type { Pod } from '../objects/types.js';
import { TO_WATCH } from '../targets/rights.js';
import { ALL_NODES, ALL_PODS } from './kept.js';

/** A pool's nodes with their unfinished pods, and the cluster's pods that have no node. */
export interface Inventory {
  readonly nodes: readonly NodeWithPods[];
  readonly pending: readonly Pod[];
}

/** What it takes to read an inventory through the caches. */
export const INVENTORY_RIGHTS: readonly Right[] = [
  ...NODE_RIGHTS,
  ...[NODES, PODS].flatMap((kind) => rightsTo(['watch'], kind, TO_WATCH)),
];

/** `caches` are those of the whole cluster. */
export async function takeInventory(api: Api, caches: Caches, labels: Labels, context: Context): Promise<Inventory> {
  const selector = selectorOf(labels);
  const [allNodes, allPods] = [await caches(ALL_NODES, context), await caches(ALL_PODS, context)];
  if (allNodes && allPods) {
    const matches = parseSelector(selector);
    const on = (name: string) => [...allPods.having(name)].filter((pod) => !hasEnded(pod));
    const nodes = allNodes.list().filter(({ metadata }) => matches(metadata.labels ?? {}));
    return { nodes: nodes.map((node) => ({ node, pods: on(node.metadata.name) })), pending: on('') };
  }

  // Pending pods first: one that is placed meanwhile is seen twice, and known by its uid, rather than never.
  const unplaced = await podsOn(api, '', context);
  const nodes = await withPods(api, await listNodes(api, selector, context), context);
  const placed = new Set(nodes.flatMap(({ pods }) => pods.map(({ metadata }) => metadata.uid)));
  return { nodes, pending: unplaced.filter(({ metadata }) => !placed.has(metadata.uid)) };
}

export const podsIn = ({ nodes, pending }: Inventory): Pod[] => [...nodes.flatMap(({ pods }) => pods), ...pending];

/** The inventory with its claimed and published devices as ordinary resources. */
export function withDevices(
  { nodes, pending }: Inventory,
  devices: Devices,
  isWanted?: (resource: string) => boolean,
): Inventory {
  const fillNode = devices.nodeFiller(isWanted);
  return {
    nodes: nodes.map(({ node, pods }) => ({ node: fillNode(node), pods: pods.map(devices.fillPod) })),
    pending: pending.map(devices.fillPod),
  };
}

/** For a backend: `withDevices` where there may be some, and they may be read. It is the packer that says if not. */
export function deviceAdder(list: Lister): (inventory: Inventory, context: Context) => Promise<Inventory> {
  const read = deviceReader(list);
  const showsNone = ({ node }: NodeWithPods) =>
    hasReadyCondition(node) && !hasDevice(parseQuantities(node.status?.allocatable));
  return async (inventory, context) => {
    if (!inventory.nodes.some(showsNone) && !podsIn(inventory).some(hasClaims)) return inventory;
    const devices = await read(context);
    return isPrescaleError(devices) ? inventory : withDevices(inventory, devices);
  };
}
