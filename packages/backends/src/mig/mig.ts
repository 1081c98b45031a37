import { type Backend, type Context, PrescaleError } from '@prescale/core';
import { MAX_DELETIONS } from '../google/group.js';
import { type Fleet, fleetOf, inDeletionOrder, type Instance, shortfallOf } from '../google/instances.js';
import { rememberRefusal } from '../google/last-refusal.js';
import { createOperations } from '../google/operations.js';
import { among, readBusy } from '../shared/busy-hosts.js';
import { checkCount } from '../shared/check-count.js';
import { standingWarning } from '../shared/standing-warning.js';
import { checkMig } from './check.js';
import { createCompute, type Group, OPERATION_CODES } from './compute.js';
import { type Autoscaler, floorOf, isInCharge, planFloor, scalesIn } from './floor.js';
import { checkMigOptions, type MigOptions, schema } from './options.js';
import { createRollouts, type MigRollouts } from './rollouts.js';
import { threatToBusyHosts } from './warnings.js';

/** What `mig` returns: a backend that has these optional abilities for certain, and rollouts. */
export type MigBackend = Backend &
  Required<Pick<Backend, 'release' | 'cancelShortfall' | 'removeHosts' | 'check'>> &
  MigRollouts;

/**
 * Scales a Compute Engine managed instance group, zonal or regional.
 *
 * It grows by a resize, and shrinks by deleting named instances: stuck ones, then booting ones, then idle ones. With
 * an autoscaler attached it moves that autoscaler's minimum instead, between the user's own and the maximum.
 *
 * @example
 * mig({ project: 'my-project', zone: 'us-central1-a', name: 'gpu-workers' });
 */
export function mig(options: MigOptions): MigBackend {
  checkMigOptions(options);
  const { name, busyHosts } = options;
  const compute = createCompute(options);
  const operations = createOperations(compute, OPERATION_CODES);
  const warnUnprotected = standingWarning('mig-busy-hosts-at-risk');
  const warnWaiting = standingWarning('mig-waiting-for-idle');
  const lastRefusal = rememberRefusal();

  // In this order, so that a deletion which lands between two reads shows in the size, and is not made again.
  async function read(context: Context) {
    const { open, failure } = await operations.follow(context);
    lastRefusal.note(failure, context.now);
    const fleet = fleetOf(await compute.instances(context));
    const group = await compute.group(context);
    const autoscaler = await compute.autoscalerOf(group, context);
    return { fleet, group, autoscaler, pending: open.at(-1)?.requested };
  }

  const stillBusy = () => new PrescaleError('busy', `The last change to the group ${name} is still under way`);

  async function moveFloor(autoscaler: Autoscaler, wanted: number, context: Context) {
    const { floor, patch } = planFloor(autoscaler, wanted);
    if (patch) await operations.send(compute.patchAutoscaler(autoscaler, patch), { requested: floor }, context);
    return floor;
  }

  async function steer(autoscaler: Autoscaler, fleet: Fleet, count: number, context: Context) {
    const { present } = floorOf(autoscaler);
    const mayDelete = planFloor(autoscaler, count).floor < present && scalesIn(autoscaler);
    const isBusy = await readBusy(mayDelete ? busyHosts : undefined, context);
    const isHeld = inDeletionOrder(fleet).some((instance) => isBusy(instance.name));
    warnWaiting(
      isHeld ? `The floor of the group ${name} stays at ${present} while any instance is busy` : undefined,
      context,
    );
    return isHeld ? present : moveFloor(autoscaler, count, context);
  }

  /** Deletes these instances for good, under an autoscaler too. */
  async function withdraw(
    instances: readonly Instance[],
    state: { group: Group; autoscaler?: Autoscaler },
    context: Context,
  ) {
    const { group, autoscaler } = state;
    const going = instances.filter(({ instance }) => instance).slice(0, MAX_DELETIONS);
    if (going.length === 0) return;
    let requested = Math.max(0, group.targetSize - going.length);
    // The floor goes first, or the autoscaler would order them again. Taken from the size, so that a repeat is safe.
    if (isInCharge(autoscaler)) {
      requested = await moveFloor(autoscaler, Math.min(floorOf(autoscaler).present, requested), context);
    }
    await operations.send(compute.deleteInstances(going), { requested }, context);
  }

  async function resize(size: number, context: Context) {
    await operations.send(compute.resize(size), { requested: size }, context);
    return size;
  }

  async function shrink(size: number, fleet: Fleet, count: number, context: Context) {
    const members = inDeletionOrder(fleet).filter(({ instance }) => instance);
    // Orders that have no instance yet cannot be named. A resize withdraws them, but is free to pick any instance.
    if (members.length <= count && !busyHosts) return resize(count, context);

    const excess = Math.max(0, Math.min(size, members.length) - count);
    const isBusy = await readBusy(busyHosts, context);
    const idle = members.filter((instance) => !isBusy(instance.name));
    const waiting = `The group ${name} stays above ${count} until more instances are idle`;
    warnWaiting(idle.length < excess ? waiting : undefined, context);
    const going = idle.slice(0, Math.min(excess, MAX_DELETIONS));
    const requested = size - going.length;
    // A deletion lowers the size by itself, so no resize follows.
    if (going.length > 0) await operations.send(compute.deleteInstances(going), { requested }, context);
    return requested;
  }

  async function scaleTo(count: number, context: Context) {
    checkCount(count);
    const { fleet, group, autoscaler, pending } = await read(context);
    if (pending === count) return count;
    // Until it shows in the group, any count of what to delete would be wrong.
    if (pending !== undefined) throw stillBusy();
    if (isInCharge(autoscaler)) return steer(autoscaler, fleet, count, context);
    if (count < group.targetSize) return shrink(group.targetSize, fleet, count, context);
    warnWaiting(undefined, context);
    if (count === group.targetSize) return count;
    lastRefusal.throwOnce(context.now);
    return resize(count, context);
  }

  return {
    async observe(context) {
      const { fleet, group, autoscaler, pending } = await read(context);
      warnUnprotected(busyHosts && threatToBusyHosts(group, autoscaler), context);
      const floor = isInCharge(autoscaler) ? floorOf(autoscaler) : undefined;
      const requested = pending ?? floor?.present ?? group.targetSize;
      const desired = floor ? Math.max(requested, group.targetSize) : requested;
      const shortfall = shortfallOf(fleet);
      return {
        requested,
        desired,
        ready: fleet.ready.length,
        starting: Math.max(0, desired - fleet.ready.length - fleet.stuck.length),
        ...(floor && { min: floor.original, max: floor.max }),
        ...(shortfall && { shortfall }),
      };
    },

    scaleTo: async (count, context) => ({ accepted: await scaleTo(count, context) }),

    async release(context) {
      const { fleet, autoscaler, pending } = await read(context);
      if (autoscaler && pending === undefined) await steer(autoscaler, fleet, 0, context);
    },

    async cancelShortfall(context) {
      const state = await read(context);
      if (state.fleet.stuck.length > 0 && state.pending !== undefined) throw stillBusy();
      const { stuck } = state.fleet;
      if (stuck.length > 0 && !stuck.some(({ instance }) => instance)) {
        const message = `The stuck instances of the group ${name} have no URL to delete them by. Lower its size by hand`;
        throw new PrescaleError('invalid-response', message);
      }
      await withdraw(stuck, state, context);
    },

    async removeHosts(names, context) {
      const state = await read(context);
      const isNamed = among(names);
      const named = inDeletionOrder(state.fleet).filter((instance) => isNamed(instance.name));
      if (named.length === 0 || state.pending !== undefined) return;
      const isBusy = await readBusy(busyHosts, context);
      const idle = named.filter((instance) => !isBusy(instance.name));
      await withdraw(idle, state, context);
    },

    check: (context) => checkMig(compute, options, context),

    ...createRollouts(compute, busyHosts),
  };
}

/** The JSON Schema of the options, without `credentials` and `busyHosts`. */
mig.schema = schema;
