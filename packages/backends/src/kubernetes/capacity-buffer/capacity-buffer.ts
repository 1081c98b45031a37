import { type Backend, type Context, formatDuration, type Notice, parseDuration } from '@prescale/core';
import { parseQuantities } from '../../accelerators/quantity.js';
import { checkCount } from '../../shared/check-count.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { createApi } from '../client/api.js';
import { listerOf } from '../client/cached-reads.js';
import { cachesIn, WHOLE_CLUSTER } from '../client/caches.js';
import { checkRights } from '../client/rights.js';
import { deviceAdder, INVENTORY_RIGHTS, takeInventory } from '../inventory/inventory.js';
import { trackOverdue } from '../inventory/overdue.js';
import { checkPlaceholdersOptions } from '../placeholders/options.js';
import { accessBuffer, nodesOf, WAY_ROUND } from './buffer.js';
import { type Cause, SWITCHES, watchNeglect } from './neglect.js';
import { type CapacityBufferOptions, schema, START_TIMEOUT } from './options.js';
import { spareRoomFor } from './spare-room.js';

/** What `capacityBuffer` returns: a backend that has these optional abilities for certain. */
export type CapacityBufferBackend = Backend &
  Required<Pick<Backend, 'nodeLabels' | 'nodeResources' | 'release' | 'cancelShortfall' | 'check'>>;

/**
 * A backend of nodes for Karpenter and the Cluster Autoscaler. Its count is of nodes: those that real pods run on or
 * wait for, and those for which it keeps room in a CapacityBuffer.
 *
 * It creates the buffer, and the PodTemplate `prescale-NAME`. The virtual pods tolerate a taint named after a requested
 * resource, or without `requests`, `nvidia.com/gpu`. With the right to `watch`, a reading makes no request.
 *
 * @example
 * capacityBuffer({ namespace: 'ml', name: 'l4', nodeSelector: { pool: 'l4' } });
 */
export function capacityBuffer(options: CapacityBufferOptions): CapacityBufferBackend {
  checkPlaceholdersOptions(options, schema);
  const { nodeSelector, kubeConfig } = options;
  const perNode = parseQuantities(options.requests);
  const timeoutMs = parseDuration(options.startTimeout ?? START_TIMEOUT);
  const api = createApi(kubeConfig);
  const caches = cachesIn(kubeConfig, WHOLE_CLUSTER);
  const addDevices = deviceAdder(listerOf(api, caches));
  const access = accessBuffer(api, options);
  const [overdue, neglectOf] = [trackOverdue(timeoutMs), watchNeglect()];
  const warnIgnored = standingWarning('buffer-ignored');
  const late: Cause = {
    reason: 'unschedulable',
    message: `no node has come in ${formatDuration(timeoutMs)}. See the node autoscaler's log and limits. ${SWITCHES}`,
  };

  async function roomFor(count: number, context: Context) {
    const inventory = await addDevices(await takeInventory(api, caches, nodeSelector, context), context);
    return spareRoomFor(count, inventory, nodeSelector, perNode);
  }

  async function look(context: Context) {
    const buffer = await access.peek(context);
    const room = await roomFor(nodesOf(buffer), context);
    const { nodes, forWork, arrived } = room;
    const [neglect, overdueNodes] = [neglectOf(buffer, context.now), overdue(nodes, arrived, context.now)];
    const granted = neglect?.reason === 'quota' ? forWork + (buffer?.status?.replicas ?? 0) : 0;
    const ignored = neglect ? nodes - Math.max(arrived, granted) : 0;
    // A node that real pods wait for is not this backend's order to withdraw.
    const count = Math.min(nodes - forWork, Math.max(ignored, overdueNodes));
    return { buffer, room, neglect, shortfall: count > 0 ? { count, ...(neglect ?? late) } : undefined };
  }

  async function scaleTo(count: number, context: Context) {
    checkCount(count);
    const room = await roomFor(count, context);
    await access.write(room, context);
    return { accepted: room.nodes };
  }

  return {
    nodeLabels: nodeSelector,
    nodeResources: perNode,
    scaleTo,
    release: (context) => access.remove(context),

    async observe(context) {
      const { buffer, room, neglect, shortfall } = await look(context);
      warnIgnored(neglect?.message, context);
      const { nodes: requested, ready, forWork: min } = room;
      const starting = requested - ready - (shortfall?.count ?? 0);
      return { requested, desired: requested, ready, starting, min, shortfall, unsettled: !access.says(buffer, room) };
    },

    async cancelShortfall(context) {
      const { room, shortfall } = await look(context);
      if (shortfall) await scaleTo(room.nodes - shortfall.count, context);
    },

    async check(context) {
      const lacks = await checkRights(api, [...access.rights, ...INVENTORY_RIGHTS], context);
      if (lacks.some(({ level }) => level === 'error') || (await access.peek(context))?.status) return lacks;
      const message = `Whether a controller acts on CapacityBuffers shows only once prescale has made one. ${SWITCHES}. ${WAY_ROUND}`;
      return [...lacks, { level: 'info', code: 'buffer-untried', message } satisfies Notice];
    },
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
capacityBuffer.schema = schema;
