import { type Backend, type Context, MINUTE_MS, PrescaleError } from '@prescale/core';
import { createApi as createClusterApi } from '../kubernetes/client/api.js';
import { keepOriginal } from '../kubernetes/nodes/original-minimum.js';
import { createShield } from '../kubernetes/nodes/shield.js';
import { among } from '../shared/busy-hosts.js';
import { checkCount } from '../shared/check-count.js';
import { standingWarning } from '../shared/standing-warning.js';
import { createApi } from './api.js';
import { checkAck } from './check.js';
import { watchCluster } from './cluster.js';
import { namesOf, type Phase, phaseOf, removable } from './nodes.js';
import { type AckOptions, checkAckOptions, schema } from './options.js';
import { type Pool, poolCalls } from './pool.js';
import { createRemover } from './remover.js';
import { lessGivenUp, watchShortage } from './shortage.js';
import { createSizing } from './sizing.js';
import { followTasks } from './tasks.js';

/** What `ack` returns: a backend that has these optional abilities for certain. */
export type AckBackend = Backend &
  Required<Pick<Backend, 'nodeLabels' | 'release' | 'cancelShortfall' | 'removeHosts' | 'check'>>;

// How long a floor that was lowered for a removal is kept from rising again before it.
const MAKING_ROOM_MS = 3 * MINUTE_MS;

/**
 * Scales a node pool of Alibaba Cloud ACK, in nodes.
 *
 * With ACK's auto scaling on, it steers `min_instances` and leaves removals to ACK. Without it, it grows by the
 * desired size, and shrinks by draining and removing named nodes.
 *
 * @example
 * ack({ region: 'cn-hangzhou', clusterId: 'c82e6987e2961', nodePoolId: 'np31da1b38983f' });
 */
export function ack(options: AckOptions): AckBackend {
  checkAckOptions(options);
  const api = createApi(options);
  const calls = poolCalls(api, options);
  const nodeLabels = { 'alibabacloud.com/nodepool-id': options.nodePoolId };
  const clusterApi = createClusterApi(options.kubeConfig);
  const cluster = watchCluster(clusterApi, nodeLabels);
  const original = keepOriginal(clusterApi, recordNameOf(options), options, standingWarning('ack-original-assumed'));
  const shield = createShield(clusterApi, options.busyHosts, standingWarning('ack-busy-hosts-ignored'));
  const shortages = watchShortage();
  const tasks = followTasks(api, ({ removes }, why) => {
    if (removes.length > 0) remover.failedOn(removes);
    else shortages.setFailure(why);
  });
  const remover = createRemover(calls, tasks, options.busyHosts);
  const warnFailed = standingWarning('ack-nodes-failed');
  const sizing = createSizing({ remover, busyHosts: options.busyHosts, request });
  let makingRoomUntil = -Infinity;

  async function read(context: Context) {
    await tasks.poll(context);
    // The cluster first, as a withdrawal has to follow the reading of the pool closely.
    const seen = await cluster(context);
    const pool = seen.complete(await calls.read(context));
    const shortage = shortages.of(pool, pool.state !== 'active' || tasks.open().length > 0, context.now);
    const auto = pool.autoScaling;
    const limits = auto && { min: await original.of(auto, seen.view, context), max: auto.max };
    return { pool, seen, shortage, limits };
  }

  async function request(count: number, pool: Pool, context: Context): Promise<number> {
    if (count === pool.requested) return count;
    tasks.add(await calls.request(count, pool, context), [], context);
    if (count > pool.requested) shortages.setFailure(undefined);
    return count;
  }

  async function moveFloor(floor: number, pool: Pool, { min }: { min: number }, context: Context): Promise<number> {
    if (floor !== pool.requested) await original.willMove({ original: min, min: pool.requested }, floor, context);
    else if (floor === min) await original.forget(floor, context);
    return request(floor, pool, context);
  }

  return {
    nodeLabels,

    async observe(context) {
      const { pool, seen, limits, ...reading } = await read(context);
      const requested = sizing.requested(pool);
      const shortage = lessGivenUp(reading.shortage, pool.requested - requested);
      const leaving = new Set(tasks.open().flatMap((task) => task.removes));
      const phases = pool.nodes.map((node) => (leaving.has(node.instance_id) ? 'leaving' : phaseOf(node)));
      const count = (phase: Phase) => phases.filter((each) => each === phase).length;
      const unlisted = Math.max(0, requested - pool.nodes.length - (shortage?.unfilled ?? 0));
      const unsettled = limits
        ? (requested === limits.min && original.isSpent(requested)) ||
          (await shield.isStale(seen.hostsOf(pool), context))
        : sizing.hasLatecomers(pool, context.now);

      const failed = count('failed');
      warnFailed(failed > 0 ? `${failed} of the pool's nodes failed or went offline` : undefined, context);
      return {
        requested,
        desired: limits ? Math.max(requested, phases.length - count('leaving')) : requested,
        ...(limits && { isFloor: true }),
        ready: count('ready'),
        starting: count('booting') + unlisted,
        ...limits,
        ...(shortage && { shortfall: shortage.shortfall }),
        ...(unsettled && { unsettled }),
      };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const reading = await read(context);
      const { pool, seen, limits } = reading;
      if (count > pool.requested && context.now < makingRoomUntil) {
        throw new PrescaleError('busy', 'A faulty node is being removed from the node pool');
      }
      if (!limits) return { accepted: await sizing.scaleTo(count, reading, context) };
      const least = (await shield.update(seen.hostsOf(pool), context)) ? 0 : pool.requested;
      return {
        accepted: await moveFloor(Math.min(limits.max, Math.max(limits.min, least, count)), pool, limits, context),
      };
    },

    async release(context) {
      const reading = await read(context);
      const { pool, seen, limits } = reading;
      if (limits && pool.requested > limits.min) {
        if (await shield.update(seen.hostsOf(pool), context)) await moveFloor(limits.min, pool, limits, context);
        return;
      }
      await shield.lift(seen.hostsOf(pool), context);
      if (limits) return original.forget(pool.requested, context);
      // Orders that were given up must not be left to arrive and be billed.
      const size = sizing.requested(pool);
      const isAtRest = pool.state === 'active' && !remover.isUnderWay(pool, context.now);
      if (size < pool.requested && isAtRest) await sizing.scaleTo(size, reading, context);
    },

    async cancelShortfall(context) {
      const reading = await read(context);
      const { pool, limits } = reading;
      const shortage = lessGivenUp(reading.shortage, pool.requested - sizing.requested(pool));
      if (!shortage) return;
      if (limits) {
        const floor = Math.max(limits.min, pool.requested - shortage.shortfall.count);
        if (floor < pool.requested) await moveFloor(floor, pool, limits, context);
      } else if (shortage.unfilled > 0) {
        await sizing.scaleTo(pool.machines, reading, context);
      } else {
        sizing.countOut(await remover.remove(shortage.nodes, shortage.nodes.length, pool, context));
      }
    },

    async removeHosts(names, context) {
      const { pool, seen, limits } = await read(context);
      const isNamed = among(names);
      const named = pool.nodes.filter((node) => isNamed(...namesOf(node)));
      if (named.length === 0 || pool.state !== 'active' || remover.isUnderWay(pool, context.now)) return;
      const idle = await removable(await seen.withoutWork(named), options.busyHosts, context);
      const floor = Math.max(limits?.min ?? 0, pool.machines - idle.length);
      // The floor goes first, or ACK would replace them. It takes one write at a time, so the next call removes them.
      if (idle.length > 0 && limits && floor < pool.requested) {
        await moveFloor(floor, pool, limits, context);
        makingRoomUntil = context.now + MAKING_ROOM_MS;
        return;
      }
      makingRoomUntil = -Infinity;
      sizing.countOut(await remover.remove(idle, idle.length, pool, context));
    },

    check: (context) => checkAck(clusterApi, calls, options, context),
  };
}

/** The JSON Schema of the options, without `credentials`, `kubeConfig` and `busyHosts`. */
ack.schema = schema;

function recordNameOf({ clusterId, nodePoolId }: AckOptions): string {
  return `prescale-ack.${clusterId}.${nodePoolId}`.toLowerCase().replaceAll('_', '-');
}
