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
 * Over `mig` or `spill`, which name no labels, it needs its own `nodeSelector`.
 *
 * **What is fitted.** CPU, memory and pod slots always count, and so does a pod's `nodeSelector`.
 *
 * - Whole cards (`nvidia.com/gpu`) and any other extended resource, such as FPGAs or NETINT's, are fitted by count.
 * - On GKE, a card counts once for each client in `cloud.google.com/gke-max-shared-clients-per-gpu`, for time-sharing
 *   and MPS, and for each partition by `cloud.google.com/gke-gpu-partition-size`. A profile that ends in `.me` or
 *   `.me.all` takes the card's media engines, so a card holds one. Those that end in `.gfx` or `-me` count as the plain
 *   profile does.
 * - On ACK, the node's label `ack.node.gpu.schedule` decides. With `share`, `cgpu` or `mps`, `aliyun.com/gpu-mem` is
 *   fitted card by card, and with `core_mem` so is `aliyun.com/gpu-core.percentage`. With `topology`, `aliyun.com/gpu`
 *   is fitted by count within one node, and which cards are best connected is left to ACK's scheduler.
 * - On ACK's shared cards, the pod label `aliyun.com/gpu-count` divides a request evenly over that many cards, and the
 *   node label `ack.node.gpu.placement` picks the fullest card (`binpack`) or the emptiest (`spread`). Pods that ask
 *   for compute never share a node with pods that do not, and a cGPU card takes at most 20 pods. With `node.cards`,
 *   give the memory as the label `aliyun.accelerator/nvidia_mem` or in `node.allocatable`.
 *
 * **Where pods go.** Pods stay where they run, so free cards on two nodes do not make room for a larger pod. Further
 * replicas go, largest first, onto the nodes in use, then empty nodes, then new ones. Surplus replicas leave the most
 * crowded nodes first, as they do under a ReplicaSet. A rollout whose new pod has had no room for 2 minutes gets room
 * for that one pod. A pod that fits no new node orders none, and a warning names the resource that is short.
 *
 * - A pod of one of the pool's workloads takes room, and keeps its node, while it is wanted. Anyone else's always does,
 *   also while it is pending with a `nodeSelector` for this pool or its type of GPU.
 * - A terminating pod keeps its node, and takes room unless it is due to end within 5 minutes.
 * - A pod of a DaemonSet, or of a controller in `kube-system`, takes room and keeps no node. A placeholder or a
 *   finished pod does neither.
 * - A cordoned node offers no room. If it is empty, it counts only while the pool needs new nodes, so that it cannot
 *   stand in for one.
 *
 * **What a replica needs** is read from its pod template, or for a custom kind without a `spec.template`, from its
 * newest pod. A LeaderWorkerSet's replica is its leader and `size` − 1 workers, each by its own template, so four
 * groups of two pods with 8 GPUs each get eight nodes of 8 GPUs. A backend of your own says the same with `workers` in
 * its `replicaShape`. A replica of any other kind is one pod.
 *
 * **Dynamic Resource Allocation,** in `resource.k8s.io/v1`. What a replica needs is read from its
 * ResourceClaimTemplates, what a running pod holds from its ResourceClaims, and what a node has from its
 * ResourceSlices.
 *
 * - A class of NVIDIA's whole cards counts as `nvidia.com/gpu`, so `node.cards` describes such a node. A class with an
 *   `extendedResourceName` counts as that, and any other as `CLASS/device`.
 * - `allocationMode: All` takes all that a node has. Of `firstAvailable`, a new pod is taken to get the first. A claim
 *   that several pods share counts once.
 * - Of a DeviceClass's selectors, only equalities of the driver and of text attributes are read, joined by `&&`. A
 *   claim's own selectors and constraints are not. Partitions that overlap on one card count as separate devices.
 *
 * **The size of a node.** One in use is packed by its own size. A new one is as the option `node` says. CPU and memory
 * that it leaves out are learned, and set no limit until then. What DaemonSets take on the pool's nodes comes off each
 * new one, though after a restart with an empty pool, not until a node is ready. Without `node`:
 *
 * - Over `placeholders`, `capacityBuffer`, or your own backend with `nodeResources`, a new node has the size in
 *   `requests`, if that has devices. An idle node counts as a new one, if it is needed.
 * - Over any other, it has the commonest size among the five newest, or is like the last that the pool had. Sizes that
 *   hold the pods come first, and a tie goes to the newest. Idle nodes are filled from the smallest up, as the backend
 *   may remove any.
 *
 * **Starting nodes.** A Ready node that has a GPU label and no allocatable device is still installing its driver, and
 * counts as a new node. For its first 30 minutes, so does one without the label, if a workload asks for a device.
 * Devices in a node's ResourceSlices count too. A Ready node may also have devices that it does not show. While there
 * is such a node and a wanted replica fits nowhere, the pool keeps as many nodes as are Ready.
 *
 * **Faulty cards** are reported once, and are no longer capacity: replicas that the healthy cards cannot hold get a
 * substitute node. The old node is not cordoned, and is removed once it is idle. `placeholders`, `capacityBuffer` and
 * `karpenter` leave that removal to you. `faults` is any object with `faultyCards(context)`. While it fails, or takes
 * over 15 s, its last answer stands.
 *
 * **Limits.** All of a workload's pods are taken to run in its pool, and a LeaderWorkerSet's exclusive placement is not
 * modelled. The default scheduler spreads pods. If that leaves a large pod no room, its node is ordered only then.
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
