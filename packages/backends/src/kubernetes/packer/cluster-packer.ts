import { MINUTE_MS, type NodeSurveyRequest, optionError, type Packer } from '@prescale/core';
import { type Layout, nodeCounter } from '../../accelerators/node-counter.js';
import type { GpuProvider } from '../../accelerators/providers.js';
import { parseQuantities } from '../../accelerators/quantity.js';
import { hasDevice, isNodeReady } from '../../accelerators/readiness.js';
import { podsOfReplicas } from '../../accelerators/replica-pods.js';
import { whyMisfit } from '../../accelerators/room.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { createApi } from '../client/api.js';
import { listerOf } from '../client/cached-reads.js';
import { cachesIn, WHOLE_CLUSTER } from '../client/caches.js';
import { checkRights } from '../client/rights.js';
import { takeInventory } from '../inventory/inventory.js';
import { NODE_RIGHTS } from '../nodes/nodes.js';
import type { Node } from '../objects/types.js';
import { faultTracker } from './card-faults.js';
import { claimedDevices } from './claimed-devices.js';
import { nextNode } from './next-node.js';
import { type ClusterPackerOptions, packerSchema, readPackerOptions } from './options.js';
import { idleAmong, layoutOf } from './pool-layout.js';

// How long a node without a GPU label is given to come up with the devices that the pool's workloads ask for.
const DRIVER_INSTALL_MS = 30 * MINUTE_MS;

/**
 * Counts the nodes that a pool needs, from the nodes that it has in the cluster and the pods that run on them.
 *
 * @example
 * clusterPacker({ node: { cards: 4, allocatable: { cpu: 47, memory: '180Gi' } } });
 */
export function clusterPacker(options: ClusterPackerOptions = {}): Packer {
  const { provider, node: given } = readPackerOptions(options);
  const api = createApi(options.kubeConfig);
  const caches = cachesIn(options.kubeConfig, WHOLE_CLUSTER, 'guest');
  const devices = claimedDevices(listerOf(api, cachesIn(options.kubeConfig, WHOLE_CLUSTER)));
  const withFaults = faultTracker(options.faults);
  const predictNode = nextNode(given);
  const warnMisfit = standingWarning('replica-fits-no-node');

  return {
    async survey(request, context) {
      const poolLabels = options.nodeSelector ?? request.nodeLabels ?? {};
      if (Object.keys(poolLabels).length === 0) {
        throw optionError(['nodeSelector'], "is required, as the pool's backend does not name its nodes");
      }

      const pods = podsOfReplicas(request.shapes);
      const inventory = await takeInventory(api, caches, poolLabels, context);
      const { nodes, pending } = await devices.fill(inventory, pods.shapes, context);
      const members = (await withFaults(nodes, context)).map((member) => ({
        ...member,
        hasStarted: member.faults.length > 0 || hasStarted(member.node, provider, pods.shapes, context.now),
      }));

      const node = predictNode(members, { ...request, shapes: pods.shapes }, context);
      const shapes = devices.fit(pods.shapes, node, context);
      const ignoresIdle = request.nodeResources !== undefined;
      const layout = layoutOf({ shapes, members, pending, poolLabels, node, ignoresIdle, now: context.now });
      warnMisfit(describeMisfits(layout), context);

      const nodesForPods = nodeCounter(layout);
      const faulty = members.filter(({ faults }) => faults.length > 0);
      return {
        nodesFor: (replicas) => nodesForPods(pods.countsFor(replicas)),
        node,
        retired: idleAmong(faulty, shapes),
      };
    },

    check: (context) => checkRights(api, NODE_RIGHTS, context),
  };
}

/** The JSON Schema of the options, without `faults`, `kubeConfig` or a provider of your own. */
clusterPacker.schema = packerSchema;

function hasStarted(node: Node, provider: GpuProvider | undefined, shapes: NodeSurveyRequest['shapes'], now: number) {
  if (!isNodeReady(node, provider)) return false;
  const isYoung = now - Date.parse(node.metadata.creationTimestamp ?? '') < DRIVER_INSTALL_MS;
  const wantsDevices = Object.values(shapes).some(({ requests }) => hasDevice(requests));
  return !isYoung || !wantsDevices || hasDevice(parseQuantities(node.status?.allocatable));
}

function describeMisfits({ shapes, node }: Layout): string | undefined {
  const misfits = Object.entries(shapes).flatMap(([name, shape]) => {
    const why = node && whyMisfit(node, shape);
    return why ? [`A pod of ${name} fits no new node, so none is ordered for it: ${why}`] : [];
  });
  if (misfits.length === 0) return undefined;
  return `${misfits.join('. ')}. Change the replica, or if new nodes are not like the last, set the option node`;
}
