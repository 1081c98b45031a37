import { type Backend, type Context, MINUTE_MS, PrescaleError } from '@prescale/core';
import { among } from '../shared/busy-hosts.js';
import { checkCount } from '../shared/check-count.js';
import { standingWarning } from '../shared/standing-warning.js';
import { createApi } from './api.js';
import { checkAck } from './check.js';
import { watchCluster } from './cluster.js';
import { keepOriginal } from './floor.js';
import { namesOf, type Phase, phaseOf, removable } from './nodes.js';
import { type AckOptions, checkAckOptions, schema } from './options.js';
import { type Pool, poolCalls } from './pool.js';
import { createRemover } from './remover.js';
import { type Shortage, watchShortage } from './shortage.js';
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
  const cluster = watchCluster(options.kubeConfig, nodeLabels);
  const original = keepOriginal(options.originalMinNodes);
  const shortages = watchShortage();
  const tasks = followTasks(api, ({ removes }, why) => {
    if (removes.length > 0) remover.failedOn(removes);
    else shortages.setFailure(why);
  });
  const remover = createRemover(calls, tasks, options.busyHosts);
  const warnFailed = standingWarning('ack-nodes-failed');
  const warnWaiting = standingWarning('ack-waiting-for-idle');
  const warnIgnored = standingWarning('ack-busy-hosts-ignored');
  let makingRoomUntil = -Infinity;

  async function read(context: Context) {
    await tasks.poll(context);
    // The cluster first, as a withdrawal has to follow the reading of the pool closely.
    const seen = await cluster(context);
    const pool = seen.withDevices(await calls.read(context));
    const shortage = shortages.of(pool, pool.state !== 'active' || tasks.open().length > 0, context.now);
    const auto = pool.autoScaling;
    return { pool, seen, shortage, limits: auto && { min: original.of(auto, context), max: auto.max } };
  }

  async function request(count: number, pool: Pool, context: Context): Promise<number> {
    if (count === pool.requested) return count;
    if (pool.autoScaling) original.willWrite(count);
    tasks.add(await calls.request(count, pool, context), [], context);
    if (count > pool.requested) shortages.setFailure(undefined);
    return count;
  }

  /** A lower desired size drains nothing, so it never goes below the machines that exist, nor races a new one. */
  function withdraw(count: number, pool: Pool, context: Context): Promise<number> {
    remover.checkNoneUnderWay(pool, context.now);
    if (pool.state !== 'active') throw new PrescaleError('busy', `The pool is ${pool.state}`);
    return request(Math.max(count, pool.machines), pool, context);
  }

  async function shrink(count: number, pool: Pool, shortage: Shortage | undefined, context: Context) {
    if (shortage?.unfilled) return withdraw(count, pool, context);
    const surplus = Math.min(pool.requested, pool.machines) - count;
    const removed = surplus > 0 ? await remover.remove(pool.nodes, surplus, pool, context) : 0;
    const isHeld = surplus > 0 && removed === 0;
    warnWaiting(isHeld ? 'The pool cannot shrink yet: every node is busy or on subscription' : undefined, context);
    return pool.requested - removed;
  }

  return {
    nodeLabels,

    async observe(context) {
      const { pool, shortage, limits } = await read(context);
      const leaving = new Set(tasks.open().flatMap((task) => task.removes));
      const phases = pool.nodes.map((node) => (leaving.has(node.instance_id) ? 'leaving' : phaseOf(node)));
      const count = (phase: Phase) => phases.filter((each) => each === phase).length;
      const unlisted = Math.max(0, pool.requested - pool.nodes.length - (shortage?.unfilled ?? 0));

      const failed = count('failed');
      warnFailed(failed > 0 ? `${failed} of the pool's nodes failed or went offline` : undefined, context);
      const isIgnored = limits && options.busyHosts;
      warnIgnored(isIgnored && "busyHosts has no effect: ACK's auto scaling picks the nodes to remove", context);
      return {
        requested: pool.requested,
        desired: limits ? Math.max(pool.requested, phases.length - count('leaving')) : pool.requested,
        ready: count('ready'),
        starting: count('booting') + unlisted,
        ...limits,
        ...(shortage && { shortfall: shortage.shortfall }),
      };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const { pool, shortage, limits } = await read(context);
      if (count > pool.requested && context.now < makingRoomUntil) {
        throw new PrescaleError('busy', 'A faulty node is being removed from the node pool');
      }
      if (limits) return { accepted: await request(Math.min(limits.max, Math.max(limits.min, count)), pool, context) };
      if (count < pool.requested) return { accepted: await shrink(count, pool, shortage, context) };
      warnWaiting(undefined, context);
      if (count === pool.requested) return { accepted: count };
      // Even a raise removes nodes undrained if more machines exist than it asks for.
      if (count < pool.machines) remover.checkNoneUnderWay(pool, context.now);
      return { accepted: await request(Math.max(count, pool.machines), pool, context) };
    },

    async release(context) {
      const { pool, limits } = await read(context);
      if (limits && pool.requested > limits.min) await request(limits.min, pool, context);
    },

    async cancelShortfall(context) {
      const { pool, shortage, limits } = await read(context);
      if (!shortage) return;
      if (limits) {
        const floor = Math.max(limits.min, pool.requested - shortage.shortfall.count);
        if (floor < pool.requested) await request(floor, pool, context);
      } else if (shortage.unfilled > 0) {
        await withdraw(pool.machines, pool, context);
      } else {
        await remover.remove(shortage.nodes, shortage.nodes.length, pool, context);
      }
    },

    async removeHosts(names, context) {
      const { pool, seen, limits } = await read(context);
      const isNamed = among(names);
      const named = pool.nodes.filter((node) => isNamed(...namesOf(node)));
      if (named.length === 0 || pool.state !== 'active' || remover.isUnderWay(pool, context.now)) return;
      const idle = await removable(await seen.withoutWork(named), options.busyHosts, context);
      const floor = limits && Math.max(limits.min, pool.machines - idle.length);
      // The floor goes first, or ACK would replace them. It takes one write at a time, so the next call removes them.
      if (idle.length > 0 && floor !== undefined && floor < pool.requested) {
        await request(floor, pool, context);
        makingRoomUntil = context.now + MAKING_ROOM_MS;
        return;
      }
      makingRoomUntil = -Infinity;
      await remover.remove(idle, idle.length, pool, context);
    },

    check: (context) => checkAck(options, context),
  };
}

/** The JSON Schema of the options, without `credentials`, `kubeConfig` and `busyHosts`. */
ack.schema = schema;
