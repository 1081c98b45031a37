import type { Context } from '@prescale/core';
import type { CloudBackend } from '../cloud-policy/cloud.js';
import { createPolicy } from '../cloud-policy/policy.js';
import type { Provider, State } from '../cloud-policy/provider.js';
import { stillBusy } from '../cloud-policy/remover.js';
import { MAX_DELETIONS } from '../google/group.js';
import { createOperations } from '../google/operations.js';
import { readBusy } from '../shared/busy-hosts.js';
import { checkCount } from '../shared/check-count.js';
import { checkMig } from './check.js';
import { createCompute, OPERATION_CODES } from './compute.js';
import { type Deleter, deleterOf, floorOf, isRestrained, memoryMsOf, patchFor, scalesIn } from './floor.js';
import { isRollingWhenIdle } from './idle-rollout.js';
import { checkMigOptions, type MigOptions, schema } from './options.js';
import { createRedistribution, isSuspended, redistributes } from './redistribution.js';
import { createRollouts, type MigRollouts } from './rollouts.js';
import { type GroupState, readState } from './state.js';

/** What `mig` returns: a backend that has these optional abilities for certain, and rollouts. */
export type MigBackend = CloudBackend & MigRollouts;

/**
 * Scales a Compute Engine managed instance group, zonal or regional.
 *
 * It grows by a resize, and shrinks by deleting named instances: stuck ones, then booting ones, then idle ones. With
 * an autoscaler attached it moves that autoscaler's minimum instead, between the user's own and the maximum. With
 * `busyHosts` it keeps Compute Engine from deleting instances of its own choice, until `release`.
 *
 * **Deleting.** Each instance comes from the largest zone, and if `busyHosts` rejects, nothing is deleted.
 * `removeHosts` deletes the named instances that are not busy, and under an autoscaler lowers the floor with them. A
 * queued instance has no URL, and is deleted by its name. Google's API description allows that for a zonal group, and
 * does not mention it for a regional one, where prescale does the same.
 *
 * **Shortfalls** are the instances that cannot be created, with the reason `stockout`, `quota` or, for faults such as a
 * full subnet, `unschedulable`. The group keeps trying them until `cancelShortfall` deletes them. An autoscaler orders
 * them again if its own signals or your minimum ask for them.
 *
 * **Operations.** A write returns once it is accepted, and later ticks follow its operation. Until that ends, a
 * different count is refused as `busy`. If it failed for stock or quota, the next resize within five minutes rejects
 * with that code. After a lost answer, the operation is looked up by its `requestId` before any new write. Open
 * operations are held in memory, so one that fails across a restart is not reported.
 *
 * **An autoscaler** in mode `OFF` is ignored. Otherwise your minimum is kept at the end of its description, as
 * `[prescale: original minimum 2, floor 8]`. One that you set meanwhile becomes the new original.
 *
 * **With `busyHosts`,** the first tick in mode `active` changes two settings, and notes each original in a description:
 *
 * - An autoscaler in mode `ON` gets `ONLY_SCALE_OUT`, and the note `[prescale: original mode ON]`. It still adds
 *   instances. prescale deletes idle ones in its stead, down to the floor or the autoscaler's recommended size,
 *   whichever is higher.
 * - A regional group gets `instanceRedistributionType: NONE`, and the note
 *   `[prescale: original redistribution PROACTIVE]`. Until then, nothing is deleted beside a busy instance.
 *
 * Mode `off` restores both, over several ticks. It lowers the floor, and deletes the surplus as it becomes idle. While
 * any instance is busy, it also waits out the autoscaler's stabilisation period, ten minutes by default. Compute Engine
 * takes redistribution back only once no zone has two instances more than another.
 *
 * @example
 * mig({ project: 'my-project', zone: 'us-central1-a', name: 'gpu-workers' });
 */
export function mig(options: MigOptions): MigBackend {
  checkMigOptions(options);
  const { name, busyHosts } = options;
  const compute = createCompute(options);
  const operations = createOperations(compute, OPERATION_CODES);
  const redistribution = createRedistribution(compute);
  const { advance: advanceRollout, ...rollouts } = createRollouts(compute, busyHosts);
  const knowsBusyHosts = busyHosts !== undefined;
  // Since when the floor has been the user's own again, in a release.
  let loweredAt: number | undefined;

  async function isAnyBusy({ machines }: GroupState, context: Context): Promise<boolean> {
    const isBusy = await readBusy(busyHosts, context);
    return machines.some(({ id }) => isBusy(id));
  }

  async function setFloor(floor: number, deleter: Deleter, { autoscaler }: GroupState, context: Context) {
    const patch = autoscaler && patchFor(autoscaler, floor, deleter);
    if (patch) await operations.send(compute.patchAutoscaler(autoscaler, patch), { requested: floor }, context);
  }

  const provider: Provider<GroupState> = {
    name: 'mig',
    title: `group ${name}`,
    mostAtOnce: MAX_DELETIONS,
    findsLostWrites: true,
    resizeIsSafe: !knowsBusyHosts,
    markers: [],

    async read(context) {
      const state = await readState(compute, operations, knowsBusyHosts, context);
      const { autoscaler, group, isChanging } = state;
      const isDue =
        (autoscaler && scalesIn(autoscaler)) || redistribution.isDue(state, context.now) || isRollingWhenIdle(group);
      return { ...state, isUnsettled: knowsBusyHosts && !isChanging && isDue };
    },

    resize: (requested, _, context) => operations.send(compute.resize(requested), { requested }, context),
    setMinimum: (floor, state, context) =>
      setFloor(floor, deleterOf(state.autoscaler!, knowsBusyHosts), state, context),

    remove(machines, { size, min = 0, isAutoscaled }, context) {
      const instances = machines.map(({ instance }) => instance);
      return operations.remove(instances, (count) => (isAutoscaled ? min : Math.max(0, size - count)), context);
    },

    async vet(machines, cause, state, context) {
      // The group would answer a deletion by deleting others, to even out its zones.
      const isAtRisk = machines.length > 0 && cause !== 'shortfall' && redistributes(state.group);
      return isAtRisk && (await isAnyBusy(state, context)) ? [] : machines;
    },

    check: (context) => checkMig(compute, options, context),
  };
  const policy = createPolicy(provider, { busyHosts });

  /** Gives up what prescale has ordered, idle instances first. Resolves to `true` until handing back costs no task. */
  async function windDown(state: State<GroupState>, context: Context): Promise<boolean> {
    const { autoscaler, group, size, min, original, shrinkTo = Infinity, isFloorStale } = state;
    if (!autoscaler || !state.isAutoscaled || deleterOf(autoscaler, knowsBusyHosts) === 'autoscaler') return false;
    if (!isRestrained(autoscaler) && min === original) return false;
    // Deletions of prescale's own also leave the zones even, which redistribution needs to start again.
    if (!isSuspended(group) && !(await isAnyBusy(state, context))) return false;
    await policy.scaleTo(0, state, context);
    if (min > original || isFloorStale || size > shrinkTo) return true;
    loweredAt ??= context.now;
    return size > original && Math.abs(context.now - loweredAt) < memoryMsOf(autoscaler);
  }

  return {
    ...policy.backend,
    ...rollouts,

    async observe(context) {
      // Instances stay listed until their deletion shows, and no more are starting than the size has room for.
      const capacity = await policy.backend.observe(context);
      const { desired, ready, shortfall } = capacity;
      return { ...capacity, starting: Math.max(0, desired - ready - (shortfall?.count ?? 0)) };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const state = await policy.read(context);
      const requested = state.isAutoscaled ? state.min : state.size;
      if (state.isChanging && requested === count) return { accepted: count };
      if (state.isChanging) throw stillBusy(provider);
      if (busyHosts) await redistribution.suspend(state, context);
      loweredAt = undefined;
      const accepted = await policy.scaleTo(count, state, context);
      // Only while the size stands, so that a failure here never hides an order that was accepted.
      if (accepted === requested && isRollingWhenIdle(state.group)) await advanceRollout(context);
      return { accepted };
    },

    async release(context) {
      const state = await policy.read(context);
      if (state.isChanging || (await windDown(state, context)) || (await redistribution.restore(state, context)))
        return;
      if (state.autoscaler) await setFloor(floorOf(state.autoscaler).original, 'autoscaler', state, context);
    },
  };
}

/** The JSON Schema of the options, without `credentials` and `busyHosts`. */
mig.schema = schema;
