import { MINUTE_MS, type NodeSurveyRequest, optionError, type Packer, type Resources } from '@prescale/core';
import { type Layout, nodeCounter } from '../../accelerators/node-counter.js';
import type { GpuProvider } from '../../accelerators/providers.js';
import { parseQuantities } from '../../accelerators/quantity.js';
import { hasDevice, isNodeReady } from '../../accelerators/readiness.js';
import { whyMisfit } from '../../accelerators/room.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { createApi } from '../client/api.js';
import { checkRights } from '../client/rights.js';
import { listNodes, NODE_RIGHTS, podsOn, withPods } from '../nodes/nodes.js';
import { selectorOf } from '../objects/label-selector.js';
import type { Node } from '../objects/types.js';
import { faultTracker } from './card-faults.js';
import { completeShape, learnShape, overheadOf, withoutOverhead } from './node-shape.js';
import { type ClusterPackerOptions, packerSchema, readPackerOptions } from './options.js';
import { idleAmong, layoutOf } from './pool-layout.js';

// How long a node without a GPU label is given to come up with the devices that the pool's workloads ask for.
const DRIVER_INSTALL_MS = 30 * MINUTE_MS;

const UNKNOWN_SHAPE =
  'The pool has no ready node to learn from, so it asks for one node at first. Set the option node to order them all at once';

/**
 * Counts the nodes that a pool needs, from the nodes that it has in the cluster and the pods that run on them.
 *
 * @example
 * clusterPacker({ node: { cards: 4, allocatable: { cpu: 47, memory: '180Gi' } } });
 */
export function clusterPacker(options: ClusterPackerOptions = {}): Packer {
  const { provider, node: given } = readPackerOptions(options);
  const api = createApi(options.kubeConfig);
  const withFaults = faultTracker(options.faults);
  const warnUnknown = standingWarning('node-shape-unknown');
  const warnMisfit = standingWarning('replica-fits-no-node');
  let overhead: Resources = {};

  return {
    async survey({ shapes, nodeLabels, lastNode }, context) {
      const poolLabels = options.nodeSelector ?? nodeLabels ?? {};
      const selector = selectorOf(poolLabels);
      if (!selector) throw optionError(['nodeSelector'], "is required, as the pool's backend does not name its nodes");

      // Pending pods first: one that is placed meanwhile is seen twice, and known by its uid, rather than never.
      const unplaced = await podsOn(api, '', context);
      const nodes = await withPods(api, await listNodes(api, selector, context), context);
      const placed = new Set(nodes.flatMap(({ pods }) => pods.map(({ metadata }) => metadata.uid)));
      const pending = unplaced.filter(({ metadata }) => !placed.has(metadata.uid));
      const members = (await withFaults(nodes, context)).map((member) => ({
        ...member,
        hasStarted: member.faults.length > 0 || hasStarted(member.node, provider, shapes, context.now),
      }));

      const started = members.filter((member) => member.hasStarted);
      if (started.length > 0) overhead = overheadOf(started);
      // A card that fell off the bus may be gone from its node's capacity too, so a faulty node is the last resort.
      const healthy = started.filter(({ faults }) => faults.length === 0);
      const models = healthy.length > 0 || (lastNode && !given) ? healthy : started;
      const learned = learnShape(models.map(({ node }) => node));
      const gross = given ? completeShape(given, learned) : learned;
      const node = gross ? withoutOverhead(gross, overhead) : lastNode;
      const layout = layoutOf({ shapes, members, pending, poolLabels, node, now: context.now });

      warnUnknown(node ? undefined : UNKNOWN_SHAPE, context);
      warnMisfit(describeMisfits(layout), context);
      const faulty = members.filter(({ faults }) => faults.length > 0);
      return { nodesFor: nodeCounter(layout), node, retired: idleAmong(faulty, shapes) };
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
    return why ? [`A replica of ${name} fits no new node, so none is ordered for it: ${why}`] : [];
  });
  if (misfits.length === 0) return undefined;
  return `${misfits.join('. ')}. Change the replica, or if new nodes are not like the last, set the option node`;
}
