import type { Capacity } from '@prescale/core';
import type { MachinePhase } from './cloud.js';
import { isMissing, type State } from './provider.js';

/** What stands ordered. `unfilled` of it has no machine and is not coming, for the reason in `shortage`. */
export interface Orders extends Pick<State, 'shortage'> {
  readonly requested: number;
  readonly unfilled: number;
}

export function capacityOf(state: State, { requested, unfilled, shortage }: Orders): Capacity {
  const { machines, size, isAutoscaled, original, max, step = 1, withCopies = 0 } = state;
  const count = (phase: MachinePhase) => machines.filter((machine) => machine.phase === phase).length;
  const desired = Math.max(requested, isAutoscaled ? size : 0, withCopies);
  const missing = unfilled + machines.filter(isMissing).length;
  const cause = shortage ?? { reason: 'unschedulable', message: 'Machines have not started, for no given reason' };
  return {
    requested,
    desired,
    ready: count('ready'),
    starting: count('starting') + Math.max(0, desired - machines.length - unfilled),
    ...(isAutoscaled && { isFloor: true }),
    ...((isAutoscaled || original > 0) && { min: original }),
    ...(max !== undefined && { max }),
    ...(step > 1 && { step }),
    ...(missing > 0 && { shortfall: { ...cause, count: missing } }),
  };
}
