import type { ForecastBand } from '../frame/demand-forecast.js';
import type { Burst, Demand, Frame } from '../frame/frame.js';
import { MINUTE_MS } from '../time/duration.js';
import { extend, hasLasted, type Run } from '../time/run.js';

/** A surprise lies this many spreads above the median, a spread being from the median to the upper quantile. */
const SURPRISE_SPREADS = 2;
/** And at least this far above it, as the forecast of a smooth demand has next to no spread. */
const SMALLEST_SURPRISE = 1.2;
/** One high sample is mostly noise, and replicas ordered for it would arrive to nothing. */
const CONFIRM_MS = 2 * MINUTE_MS;

/** What the detector remembers of one demand. */
export interface BurstWatch {
  /** The surprising samples that lead up to now. */
  readonly surprises?: Run;
  readonly burst?: Burst;
}

export const CALM: BurstWatch = {};

export function watchForBurst(
  watch: BurstWatch,
  { value, time, doubt }: Demand,
  expected: ForecastBand | undefined,
  { now, intervalMs }: Pick<Frame, 'now' | 'intervalMs'>,
): BurstWatch {
  // A burst that turns wild has not ended.
  if (doubt?.kind === 'wild') return watch;
  if (value === undefined) return CALM;
  const isSurge = doubt?.kind === 'surge';
  // Once flagged, a burst lasts until the forecast has caught up with it.
  const isSurprise = isSurge || (expected && value > (watch.burst ? expected.upper : threshold(expected)));
  if (!isSurprise) return CALM;
  const surprises = extend(watch.surprises, time ?? now, intervalMs);
  // The first sample stands for the interval before it.
  if (!isSurge && !watch.burst && !hasLasted(surprises, CONFIRM_MS - intervalMs)) return { surprises };
  return { surprises, burst: { since: watch.burst?.since ?? now, demand: value } };
}

function threshold({ median, upper }: ForecastBand): number {
  const root = Math.sqrt(median);
  return Math.max((root + SURPRISE_SPREADS * (Math.sqrt(upper) - root)) ** 2, SMALLEST_SURPRISE * median);
}
