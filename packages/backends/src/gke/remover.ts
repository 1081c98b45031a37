import type { BusyHosts, Context } from '@prescale/core';
import { MAX_DELETIONS } from '../google/group.js';
import type { Api } from '../kubernetes/client/api.js';
import { cordonedFor, type Drain, drain, type DrainReason, uncordon } from '../kubernetes/nodes/drain.js';
import { isNode } from '../kubernetes/nodes/nodes.js';
import { isProtectedByOperator } from '../kubernetes/nodes/shield.js';
import { readBusy } from '../shared/busy-hosts.js';
import { type Machine, PHASES } from './machines.js';
import type { State } from './state.js';

/** What to remove: up to `most` of `candidates`. */
export interface Removal {
  readonly candidates: readonly Machine[];
  readonly most: number;
  readonly reason: DrainReason;
}

/** Deletes idle machines by name, through their groups, since a smaller size would take any. */
export interface Remover {
  /** Resolves to how many it has deleted, and how many more are on their way to empty. */
  remove(removal: Removal, state: State, context: Context): Promise<{ deleted: number; draining: number }>;
  /** Lifts the cordons that prescale has put on these machines. */
  reopen(machines: readonly Machine[], context: Context): Promise<void>;
}

export const isSurplus = ({ node }: Machine): boolean => node !== undefined && cordonedFor(node) === 'surplus';

export function createRemover(api: Api, busyHosts: BusyHosts | undefined): Remover {
  async function reopen(machines: readonly Machine[], context: Context) {
    for (const { node } of machines) if (node) await uncordon(api, node, context);
  }

  async function empty(machine: Machine, reason: DrainReason, state: State, context: Context): Promise<Drain> {
    const { node, phase } = machine;
    if (node) {
      const isHeld = state.isUpgrading || isProtectedByOperator(node);
      return isHeld && phase !== 'stuck' ? 'kept' : drain(api, node, reason, context);
    }
    if (phase === 'stuck') return 'empty';
    if (state.isUpgrading) return 'kept';
    if (hasNeverRun(machine)) return 'empty';
    const { cluster, machines } = state;
    if (!cluster.nodes) return cluster.isAbsent && busyHosts ? 'empty' : 'kept';
    // A cluster that knows none of the pool's machines may be another one, and then says nothing of this machine's pods.
    if (!machines.some((other) => other.node)) return 'kept';
    // The list is by a label, which a node may have lost, and the node may have joined since.
    return (await isNode(api, machine.name, context)) ? 'kept' : 'empty';
  }

  return {
    reopen,

    async remove({ candidates, most, reason }, state, context) {
      const isBusy = await readBusy(busyHosts, context);
      const queue = candidates.filter(({ name }) => !isBusy(name));
      const taken = new Map<Machine, Drain>();
      const sizes = new Map(state.groups.map((group) => [group, group.size]));
      while (queue.length > 0 && taken.size < Math.min(most, MAX_DELETIONS)) {
        // Among equals, from the largest zone, so that the zones stay even.
        queue.sort((a, b) => rankOf(a) - rankOf(b) || sizes.get(b.group)! - sizes.get(a.group)!);
        const machine = queue.shift()!;
        const outcome = await empty(machine, reason, state, context);
        if (outcome === 'kept') continue;
        taken.set(machine, outcome);
        sizes.set(machine.group, sizes.get(machine.group)! - 1);
      }
      await reopen(
        candidates.filter((machine) => isSurplus(machine) && !taken.has(machine)),
        context,
      );

      const going = [...taken.keys()].filter((machine) => taken.get(machine) === 'empty');
      for (const group of state.groups) {
        const instances = going.filter((machine) => machine.group === group).map(({ instance }) => instance);
        if (instances.length > 0) await group.remove(instances, context);
      }
      return { deleted: going.length, draining: taken.size - going.length };
    },
  };
}

// A drain that has begun is finished before another is.
function rankOf(machine: Machine): number {
  return PHASES.indexOf(machine.phase) - (isSurplus(machine) ? 0.5 : 0);
}

function hasNeverRun({ instance }: Machine): boolean {
  return instance.currentAction === 'CREATING' && instance.instanceStatus !== 'RUNNING';
}
