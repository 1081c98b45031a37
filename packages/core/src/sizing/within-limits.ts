import type { Capacity } from '../contracts/backend.js';
import type { Limit } from '../frame/plan.js';
import type { Sizing } from '../options/sizing-options.js';

/** A count, and the name of the limit that set it, if one did. */
export interface Bound {
  desired: number;
  limit: string | undefined;
}

/** Moves a count within every limit, and names the last that moved it. */
export function withinLimits(
  bound: Bound,
  { capacity, limits }: { capacity: Capacity; limits: readonly Limit[] },
  sizing: Sizing,
): Bound {
  const { step = 1 } = capacity;
  const all: Limit[] = [
    { name: 'minReplicas', min: sizing.minReplicas },
    { name: 'backend-min', min: capacity.min },
    ...limits,
    { name: 'maxReplicas', max: sizing.maxReplicas },
    { name: 'backend-max', max: capacity.max },
  ];
  let { desired, limit } = bound;
  for (const { name, min = 0 } of all) {
    if (desired < min && Number.isFinite(min)) [desired, limit] = [Math.ceil(min), name];
  }
  // The backend's own minimum is a count that it accepts, in step or not.
  if (desired % step !== 0 && desired !== capacity.min)
    [desired, limit] = [Math.ceil(desired / step) * step, 'backend-step'];
  for (const { name, max = Infinity } of all) {
    if (desired > max) [desired, limit] = [Math.max(0, Math.floor(max / step) * step), name];
  }
  // Asking for less than the backend accepts would only repeat a write that changes nothing.
  return desired < (capacity.min ?? 0) ? { desired: capacity.min!, limit: 'backend-min' } : { desired, limit };
}
