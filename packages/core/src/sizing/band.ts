import { BAND_QUANTILE, type DemandForecast, forecastAt } from '../frame/demand-forecast.js';
import type { Demand, Frame } from '../frame/frame.js';
import type { Strain } from '../frame/learned-capacity.js';
import type { Sizing } from '../options/sizing-options.js';
import { MINUTE_MS } from '../time/duration.js';

/** A rise of the median by this factor from one horizon to the next is sharp. */
const SHARP_RISE = 1.15;
const SHARP_WITHIN_MS = 5 * MINUTE_MS;
/** Shares of present demand within which a forecast's median, and its band, are a model's own blur. */
const SAME_MEDIAN = 0.003;
const NO_BAND = 0.025;
/** Multiples of the usual peak. */
const [NOVEL_FROM, NOVEL_TO] = [1.3, 2];

/**
 * What is known of one demand at one time ahead, in replicas at 100%. Distances above the median are in square roots,
 * where noise depends least on the level.
 */
export interface Band {
  readonly median: number;
  /** To the 0.95 quantile. */
  readonly spread: number;
  /** To the options' `quantile`. */
  readonly toOrder: number;
  /** To the options' `releaseQuantile`. */
  readonly toRelease: number;
  /** For a pool: how far the median may yet move before replicas are ordered for it. */
  readonly drift: number;
  /** From 0 to 1: how far it has left all that the settings were found on, where a shortage fails every request. */
  readonly novelty?: number;
  /** The demand as it is now. */
  readonly present: number;
  /** What to call the present demand, if it has to be followed because the forecast has not foreseen it. */
  readonly followedAs?: string;
}

export function bandAt(aheadMs: number, name: string, { demands, forecasts, bursts }: Frame, sizing: Sizing): Band {
  const [demand, forecast] = [demands[name]!, forecasts[name]];
  const { value = 0, capacityPerReplica, doubt, queueNeeds = 0 } = demand;
  const present = Math.max(value / capacityPerReplica, queueNeeds);
  // The forecast has not been shown a collapse.
  if (doubt?.kind === 'collapse') return exactly(0, present, 'collapse');
  if (!forecast) return exactly(0, present, queueNeeds ? 'queue' : 'demand');

  const followedAs = queueNeeds ? 'queue' : bursts[name] ? 'burst' : doubt && 'demand';
  const rootAt = (ms: number, quantile: number): number =>
    Math.sqrt(forecastAt(forecast, ms, quantile) / capacityPerReplica);
  const spreadAt = (ms: number, quantile: number): number => rootAt(ms, quantile) - rootAt(ms, 0.5);
  const at = earlyForSharpRise(forecast, aheadMs);
  const median = forecastAt(forecast, at, 0.5) / capacityPerReplica;
  // In a gap the band only widens, and nothing that it orders can be released. So the median alone is followed.
  if (!isWhole(demand)) return exactly((1 - SAME_MEDIAN) * median, present, followedAs);
  // A demand that needs exactly 20 replicas and stays must not get 21 for a model's rounding.
  const isSteady = Math.abs(median - present) <= SAME_MEDIAN * present;
  if (isSteady && rootAt(at, sizing.quantile) ** 2 <= (1 + NO_BAND) * present)
    return exactly(present, present, followedAs);

  // Replicas for a time far off are ordered only a lead before it, on a surer forecast. Until then the doubt is the pool's.
  const sureMs = aheadMs > sizing.leadMs && sizing.reachMs > sizing.leadMs ? sizing.leadMs : at;
  const spread = spreadAt(sureMs, BAND_QUANTILE);
  return {
    median,
    spread,
    toOrder: spreadAt(sureMs, sizing.quantile),
    toRelease: spreadAt(sureMs, sizing.releaseQuantile),
    drift: sureMs === at ? 0 : Math.sqrt(Math.max(0, spreadAt(at, BAND_QUANTILE) ** 2 - spread ** 2)),
    novelty: demand.strain && noveltyOf(Math.max(median * capacityPerReplica, followedAs ? value : 0), demand.strain),
    present,
    followedAs,
  };
}

function noveltyOf(value: number, { usualPeak = Infinity }: Strain): number {
  return Math.max(0, Math.min(1, (value / usualPeak - NOVEL_FROM) / (NOVEL_TO - NOVEL_FROM))) || 0;
}

function exactly(median: number, present: number, followedAs: string | undefined): Band {
  return { median, spread: 0, toOrder: 0, toRelease: 0, drift: 0, present, followedAs };
}

/** Whether all of the demand is known, so that capacity may be released on it. */
export const isWhole = ({ value, doubt, capacityPerReplica }: Demand): boolean =>
  value !== undefined && doubt?.kind !== 'partial' && (capacityPerReplica < Infinity || value === 0);

/** A sharp rise is forecast a little late and blurred, so it is sized for from one horizon earlier. */
export function earlyForSharpRise(forecast: DemandForecast, aheadMs: number): number {
  const next = forecast.horizonsMs.find((horizonMs) => horizonMs > aheadMs);
  if (next === undefined || next - aheadMs > SHARP_WITHIN_MS) return aheadMs;
  return forecastAt(forecast, next, 0.5) > SHARP_RISE * forecastAt(forecast, aheadMs, 0.5) ? next : aheadMs;
}
