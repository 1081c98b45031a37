import type { BusyHosts, Context } from '@prescale/core';
import { MAX_DELETIONS } from '../google/group.js';
import { inDeletionOrder, type Instance } from '../google/instances.js';
import { readBusy } from '../shared/busy-hosts.js';
import { standingWarning } from '../shared/standing-warning.js';
import { redistributes } from './redistribution.js';
import type { State } from './state.js';
import { pickToDelete } from './zones.js';

/** Says which instances can go without the loss of a task. */
export interface IdleFinder {
  isAnyBusy(state: State, context: Context): Promise<boolean>;
  /** The function returned says whether an instance may be deleted. */
  mayGo(state: State, context: Context): Promise<(instance: Instance) => boolean>;
  /** What to delete on the way to `count`. It warns while that is too few. */
  surplus(count: number, state: State, context: Context): Promise<Instance[]>;
}

export function createIdleFinder(name: string, busyHosts: BusyHosts | undefined): IdleFinder {
  const warnWaiting = standingWarning('mig-waiting-for-idle');

  async function look({ fleet }: State, context: Context) {
    const isBusy = await readBusy(busyHosts, context);
    return { isBusy, isAnyBusy: inDeletionOrder(fleet).some((instance) => isBusy(instance.name)) };
  }

  async function mayGo(state: State, context: Context) {
    const { isBusy, isAnyBusy } = await look(state, context);
    // The group would answer a deletion by deleting others, to even out its zones.
    const isHeld = isAnyBusy && redistributes(state.group);
    return (instance: Instance) => !isHeld && !isBusy(instance.name);
  }

  return {
    isAnyBusy: async (state, context) => (await look(state, context)).isAnyBusy,
    mayGo,
    async surplus(count, state, context) {
      // Orders that are not listed cannot be named, and are not made up for by deleting an instance that works.
      const listed = Math.min(state.group.targetSize, inDeletionOrder(state.fleet).length);
      const most = Math.min(listed - count, MAX_DELETIONS);
      const going = most > 0 ? pickToDelete(state.fleet, await mayGo(state, context), most) : [];
      const waiting = `The group ${name} stays above ${count} until more instances can go with no work lost`;
      warnWaiting(going.length < most ? waiting : undefined, context);
      return going;
    },
  };
}
