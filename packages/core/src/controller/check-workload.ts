import { isPrescaleError } from '../errors.js';
import { formatPath, optionError } from '../options/check-options.js';
import { systemClock } from '../time/clock.js';
import { createGroup } from './create-group.js';
import { groupsOf } from './grouping.js';
import { checkSpec, type ControllerSpec, type WorkloadOptions } from './options.js';
import { createTurns } from './turns.js';

/**
 * Throws what a controller would throw for this one workload, with the option named from the workload down. Whoever
 * gathers workloads from several people can so leave out a bad one. The pools and budgets must be sound.
 */
export function checkWorkload(workload: WorkloadOptions, shared: Omit<ControllerSpec, 'workloads'>): void {
  const spec = { workloads: [workload], pools: shared.pools, budgets: shared.budgets };
  const services = { owns: undefined, takeTurn: createTurns(systemClock, () => false), leftTo: () => undefined };
  try {
    checkSpec(spec);
    createGroup(groupsOf(spec)[0]!, services);
  } catch (error) {
    if (!isPrescaleError(error) || error.path?.[0] !== 'workloads') throw error;
    throw optionError(error.path.slice(2), error.message.replace(`${formatPath(error.path)} `, ''));
  }
}
