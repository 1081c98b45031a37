import type { ModelSpec } from '../contracts/predictor.js';
import type { Sizing } from '../options/sizing-options.js';
import { MINUTE_MS } from '../time/duration.js';

const GRID_MINUTES = [2, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 75, 90, 120, 150, 180, 240, 300, 360, 420];
const LONGEST_RAMP_MINUTES = 30;

/**
 * The horizons worth forecasting, from one fixed grid: all of it until just past the lead, and then every quarter
 * of an hour for as long as the rate limit could delay a large step.
 */
export function horizonsFor({ leadMs, maxReplicas, scaleUpPerMinute }: Sizing, stepMs: number): number[] {
  const rampMs = Math.min(maxReplicas / scaleUpPerMinute, LONGEST_RAMP_MINUTES) * MINUTE_MS;
  const lead = Math.ceil(leadMs / stepMs) * stepMs;
  const horizons: number[] = [];
  for (const minutes of GRID_MINUTES) {
    const horizon = Math.ceil((minutes * MINUTE_MS) / stepMs) * stepMs;
    const furthest = horizons.at(-1) ?? 0;
    const isNeeded = furthest <= lead || (furthest < lead + rampMs && minutes % 15 === 0);
    if (isNeeded && horizon > furthest) horizons.push(horizon);
  }
  return horizons;
}

/** What a model must forecast in order to serve these sizing options. */
export function modelSpecFor(sizing: Sizing, stepMs: number): ModelSpec {
  return {
    stepMs,
    horizonsMs: horizonsFor(sizing, stepMs),
    quantiles: [...new Set([0.5, sizing.quantile, sizing.releaseQuantile])],
    timezone: sizing.timezone,
  };
}
