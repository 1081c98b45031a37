import type { ModelSpec } from '../contracts/predictor.js';
import { BAND_QUANTILE } from '../frame/demand-forecast.js';
import type { Sizing } from '../options/sizing-options.js';
import { MINUTE_MS } from '../time/duration.js';

/** Horizons lie on a grid of five minutes, with one more at two for the shortest leads. */
export const GRID_MS = 5 * MINUTE_MS;
const SHORTEST_MS = 2 * MINUTE_MS;
const MOST_BEFORE_LEAD = 8;
const RAMP_GRID_MS = 15 * MINUTE_MS;
const LONGEST_RAMP_MS = 30 * MINUTE_MS;

const roundUpTo = (ms: number, unitMs: number): number => Math.ceil(ms / unitMs) * unitMs;

/** The points of the grid that sizing uses. Each costs time on every tick, so the rest are left to interpolation. */
export function horizonsFor(
  { leadMs, reachMs, releaseAfterMs, maxReplicas, scaleUpPerMinute }: Sizing,
  stepMs: number,
): number[] {
  const lead = roundUpTo(leadMs, stepMs);
  const upToLead = Math.floor(lead / GRID_MS) * GRID_MS;
  const horizons = [upToLead || SHORTEST_MS, upToLead + GRID_MS];

  // A need that passes between two of these was seen by the further one, and is held until the nearer sees it.
  const heldMs = Math.floor(releaseAfterMs / GRID_MS) * GRID_MS;
  const spacing = Math.max(heldMs, roundUpTo(lead / MOST_BEFORE_LEAD, GRID_MS));
  for (let horizon = upToLead - spacing; horizon > 0; horizon -= spacing) horizons.unshift(horizon);

  const reach = roundUpTo(reachMs, stepMs);
  if (reach > lead) horizons.push(...beyond(horizons.at(-1)!, reach));

  // A large step has to be ordered early by as long as the rate limit delays it.
  const furthest = reach + Math.min((maxReplicas / scaleUpPerMinute) * MINUTE_MS, LONGEST_RAMP_MS);
  while (horizons.at(-1)! < furthest) horizons.push(roundUpTo(horizons.at(-1)! + 1, RAMP_GRID_MS));
  return [...new Set(horizons.map((horizon) => roundUpTo(horizon, stepMs)))];
}

/** Horizons after `nearest`, the last two of which lie on either side of the reach. */
function beyond(nearest: number, reach: number): number[] {
  const upToReach = Math.floor(reach / GRID_MS) * GRID_MS;
  const spacing = roundUpTo(Math.max(1, reach - nearest) / MOST_BEFORE_LEAD, GRID_MS);
  const horizons = [upToReach + GRID_MS];
  for (let horizon = upToReach; horizon > nearest; horizon -= spacing) horizons.unshift(horizon);
  return horizons;
}

/** What a model must forecast in order to serve these sizing options. */
export function modelSpecFor(sizing: Sizing, stepMs: number): ModelSpec {
  return {
    stepMs,
    horizonsMs: horizonsFor(sizing, stepMs),
    quantiles: [...new Set([0.5, BAND_QUANTILE, sizing.quantile, sizing.releaseQuantile])].sort((a, b) => a - b),
    timezone: sizing.timezone,
  };
}
