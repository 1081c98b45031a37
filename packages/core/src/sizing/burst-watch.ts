import type { ForecastBand } from '../frame/demand-forecast.js';
import type { Burst, Demand, Frame } from '../frame/frame.js';
import { MINUTE_MS } from '../time/duration.js';

/** A surprise lies this many spreads above the median, a spread being from the median to the upper quantile. */
const SURPRISE_SPREADS = 2;
/** And at least this far above it, as the forecast of a smooth demand has next to no spread. */
const SMALLEST_SURPRISE = 1.2;
/** One high sample is mostly noise, and replicas ordered for it would arrive to nothing. */
const CONFIRM_MS = 2 * MINUTE_MS;

/** What the detector remembers of one demand. */
export interface BurstWatch {
  /** The run of surprising samples that leads up to now: how long it has lasted, and its newest value. */
  readonly run?: { readonly lastedMs: number; readonly value: number };
  readonly burst?: Burst;
}

export const CALM: BurstWatch = {};

export function watchForBurst(
  watch: BurstWatch,
  { value }: Demand,
  expected: ForecastBand | undefined,
  { now, intervalMs }: Pick<Frame, 'now' | 'intervalMs'>,
): BurstWatch {
  if (value === undefined || !expected) return CALM;
  // Once flagged, a burst lasts until the forecast has caught up with it.
  const isSurprise = watch.burst ? value > expected.upper : value > threshold(expected);
  if (!isSurprise) return CALM;
  const run = { lastedMs: (watch.run?.lastedMs ?? 0) + intervalMs, value };
  if (run.lastedMs < CONFIRM_MS) return { run };
  return { run, burst: { since: watch.burst?.since ?? now, demand: value } };
}

function threshold({ median, upper }: ForecastBand): number {
  const root = Math.sqrt(median);
  return Math.max((root + SURPRISE_SPREADS * (Math.sqrt(upper) - root)) ** 2, SMALLEST_SURPRISE * median);
}
