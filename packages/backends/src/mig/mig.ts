import { type Backend, type Context, PrescaleError } from '@prescale/core';
import { MAX_DELETIONS } from '../google/group.js';
import { inDeletionOrder, type Instance, shortfallOf } from '../google/instances.js';
import { rememberRefusal } from '../google/last-refusal.js';
import { createOperations } from '../google/operations.js';
import { among } from '../shared/busy-hosts.js';
import { checkCount } from '../shared/check-count.js';
import { checkMig } from './check.js';
import { createCompute, OPERATION_CODES } from './compute.js';
import { floorOf, isInCharge } from './floor.js';
import { isRollingWhenIdle } from './idle-rollout.js';
import { createIdleFinder } from './idle.js';
import { checkMigOptions, type MigOptions, schema } from './options.js';
import { createRedistribution } from './redistribution.js';
import { createRollouts, type MigRollouts } from './rollouts.js';
import { readState, type State } from './state.js';
import { createSteering, type Steered } from './steering.js';

/** What `mig` returns: a backend that has these optional abilities for certain, and rollouts. */
export type MigBackend = Backend &
  Required<Pick<Backend, 'release' | 'cancelShortfall' | 'removeHosts' | 'check'>> &
  MigRollouts;

/**
 * Scales a Compute Engine managed instance group, zonal or regional.
 *
 * It grows by a resize, and shrinks by deleting named instances: stuck ones, then booting ones, then idle ones. With
 * an autoscaler attached it moves that autoscaler's minimum instead, between the user's own and the maximum. With
 * `busyHosts` it keeps Compute Engine from deleting instances of its own choice, until `release`.
 *
 * @example
 * mig({ project: 'my-project', zone: 'us-central1-a', name: 'gpu-workers' });
 */
export function mig(options: MigOptions): MigBackend {
  checkMigOptions(options);
  const { name, busyHosts } = options;
  const compute = createCompute(options);
  const operations = createOperations(compute, OPERATION_CODES);
  const idle = createIdleFinder(name, busyHosts);
  const steering = createSteering({ compute, operations, idle, knowsBusyHosts: busyHosts !== undefined });
  const redistribution = createRedistribution(compute);
  const { advance: advanceRollout, ...rollouts } = createRollouts(compute, busyHosts);
  const lastRefusal = rememberRefusal();

  async function read(context: Context): Promise<State> {
    const state = await readState(compute, operations, context);
    lastRefusal.note(state.failure, context.now);
    return state;
  }

  const stillBusy = () => new PrescaleError('busy', `The last change to the group ${name} is still under way`);

  function isUnsettled(state: State, now: number): boolean {
    if (state.pending !== undefined) return false;
    if (isSteered(state) && steering.isUnsettled(state)) return true;
    return busyHosts !== undefined && (redistribution.isDue(state, now) || isRollingWhenIdle(state.group));
  }

  /** Deletes these instances for good, under an autoscaler too. */
  async function withdraw(instances: readonly Instance[], state: State, context: Context) {
    const going = instances.slice(0, MAX_DELETIONS);
    if (going.length === 0) return;
    const sizeAfter = (count: number) => Math.max(0, state.group.targetSize - count);
    // The floor goes first, or the autoscaler would order them again. Taken from the size, so that a repeat is safe.
    const floor = isSteered(state) ? await steering.fitTo(sizeAfter(going.length), state, context) : undefined;
    await operations.remove(going, (count) => floor ?? sizeAfter(count), context);
  }

  async function resize(count: number, state: State, context: Context): Promise<number> {
    const size = state.group.targetSize;
    // A deletion lowers the size by itself, so no resize follows.
    const going = await idle.surplus(count, state, context);
    await withdraw(going, state, context);
    // Orders that are not listed cannot be named. A resize withdraws them, but is free to pick any instance.
    const withdrawsOrders = count < size && inDeletionOrder(state.fleet).length <= count && !busyHosts;
    if (count <= size && !withdrawsOrders) return size - going.length;
    if (count > size) lastRefusal.throwOnce(context.now);
    await operations.send(compute.resize(count), { requested: count }, context);
    return count;
  }

  return {
    async observe(context) {
      const state = await read(context);
      const { fleet, group, pending } = state;
      const floor = isSteered(state) ? floorOf(state.autoscaler) : undefined;
      const requested = pending ?? floor?.present ?? group.targetSize;
      const desired = floor ? Math.max(requested, group.targetSize) : requested;
      const shortfall = shortfallOf(fleet);
      return {
        requested,
        desired,
        ready: fleet.ready.length,
        starting: Math.max(0, desired - fleet.ready.length - fleet.stuck.length),
        ...(floor && { isFloor: true, min: floor.original, max: floor.max }),
        ...(shortfall && { shortfall }),
        ...(isUnsettled(state, context.now) && { unsettled: true }),
      };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const state = await read(context);
      if (state.pending === count) return { accepted: count };
      if (state.pending !== undefined) throw stillBusy();
      if (busyHosts) await redistribution.suspend(state, context);
      const accepted = await (isSteered(state)
        ? steering.scaleTo(count, state, context)
        : resize(count, state, context));
      // Only while the size stands, so that a failure here never hides an order that was accepted.
      const stands = accepted === (isSteered(state) ? floorOf(state.autoscaler).present : state.group.targetSize);
      if (stands && isRollingWhenIdle(state.group)) await advanceRollout(context);
      return { accepted };
    },

    async release(context) {
      const state = await read(context);
      if (state.pending !== undefined) return;
      if (isSteered(state) && (await steering.windDown(state, context))) return;
      if (await redistribution.restore(state, context)) return;
      const { autoscaler } = state;
      if (autoscaler) await steering.handBack({ ...state, autoscaler }, context);
    },

    async cancelShortfall(context) {
      const state = await read(context);
      if (state.fleet.stuck.length > 0 && state.pending !== undefined) throw stillBusy();
      await withdraw(state.fleet.stuck, state, context);
    },

    async removeHosts(names, context) {
      const state = await read(context);
      const isNamed = among(names);
      const named = inDeletionOrder(state.fleet).filter((instance) => isNamed(instance.name));
      if (named.length === 0 || state.pending !== undefined) return;
      await withdraw(named.filter(await idle.mayGo(state, context)), state, context);
    },

    check: (context) => checkMig(compute, options, context),

    ...rollouts,
  };
}

/** The JSON Schema of the options, without `credentials` and `busyHosts`. */
mig.schema = schema;

function isSteered(state: State): state is Steered {
  return isInCharge(state.autoscaler);
}
