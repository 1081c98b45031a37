import { type DemandForecast, forecastAt } from '../frame/demand-forecast.js';
import type { Burst, Demand } from '../frame/frame.js';
import type { Sizing } from '../options/sizing-options.js';
import { SECOND_MS } from '../time/duration.js';

/** A rise of the median by this factor from one horizon to the next is sharp. */
const SHARP_RISE = 1.15;
const SHARP_WITHIN_MS = 5 * 60 * SECOND_MS;
/** Shares of present demand within which a forecast's median, and its band, are a model's own blur. */
const SAME_MEDIAN = 0.003;
const NO_BAND = 0.025;

/** What one demand needs at one time ahead, in fractions of replicas. */
export interface Need {
  order: number;
  keep: number;
  reason: string;
}

/** One demand, with all that the earlier stages found out about it. */
export interface Outlook {
  demand: Demand;
  forecast: DemandForecast | undefined;
  burst: Burst | undefined;
}

export function needAt(aheadMs: number, { demand, forecast, burst }: Outlook, sizing: Sizing): Need {
  const atTarget = demand.capacityPerReplica * sizing.targetUtilization;
  const present = (demand.value ?? 0) / atTarget;
  // The forecast has not been shown a collapse.
  if (demand.doubt?.kind === 'collapse') return { order: present, keep: present, reason: 'collapse' };
  if (!forecast) return { order: present, keep: present, reason: 'demand' };

  const at = earlyForSharpRise(forecast, aheadMs);
  const median = forecastAt(forecast, at, 0.5);
  const upper = forecastAt(forecast, at, sizing.quantile);
  const release = forecastAt(forecast, at, sizing.releaseQuantile);
  // A demand that needs exactly 20 replicas and stays must not get 21 for a model's rounding.
  if (!burst && foreseesNoChange(demand.value, median, upper)) {
    return { order: present, keep: present, reason: 'forecast' };
  }
  const orderFor = (top: number): number => Math.max(top / demand.capacityPerReplica, median / atTarget);
  // In a gap the band only widens, and nothing that it orders can be released. So the median alone is followed.
  const order = isWhole(demand) ? orderFor(lasting(upper, forecast, at, sizing)) : (1 - SAME_MEDIAN) * orderFor(median);
  // Scaled rather than sized anew, so that keeping stays easier than ordering where the target binds.
  const keep = Math.max(present, upper > 0 ? (orderFor(upper) * release) / upper : release / demand.capacityPerReplica);

  // What the forecast has not been shown has to be followed.
  const followed = burst ? burst.demand / atTarget : demand.doubt ? present : 0;
  if (followed > order) return { order: followed, keep: Math.max(keep, followed), reason: burst ? 'burst' : 'demand' };
  return { order, keep, reason: 'forecast' };
}

/** Whether all of the demand is known, so that capacity may be released on it. */
export const isWhole = ({ value, doubt }: Demand): boolean => value !== undefined && doubt?.kind !== 'partial';

function foreseesNoChange(value: number | undefined, median: number, upper: number): boolean {
  return value !== undefined && Math.abs(median - value) <= SAME_MEDIAN * value && upper <= (1 + NO_BAND) * value;
}

/** A replica is billed for a whole lead before it serves, which a risk that is gone by the next horizon does not repay. */
function lasting(upper: number, forecast: DemandForecast, at: number, { leadMs, quantile }: Sizing): number {
  const next = at >= leadMs ? forecast.horizonsMs.find((horizonMs) => horizonMs > at) : undefined;
  if (next === undefined) return upper;
  const median = forecastAt(forecast, at, 0.5);
  const nextUpper = forecastAt(forecast, next, quantile);
  // Where the median itself falls away, as after a short spike, the band above it is kept.
  return Math.min(upper, Math.max(nextUpper, median + nextUpper - forecastAt(forecast, next, 0.5)));
}

/** A sharp rise is forecast a little late and blurred, so it is sized for from one horizon earlier. */
export function earlyForSharpRise(forecast: DemandForecast, aheadMs: number): number {
  const next = forecast.horizonsMs.find((horizonMs) => horizonMs > aheadMs);
  if (next === undefined || next - aheadMs > SHARP_WITHIN_MS) return aheadMs;
  return forecastAt(forecast, next, 0.5) > SHARP_RISE * forecastAt(forecast, aheadMs, 0.5) ? next : aheadMs;
}

/** The replicas that clear a backlog within its drain time. */
export function backlogNeed({ value = 0, capacityPerReplica, drainTimeMs }: Demand, { leadMs }: Sizing): number {
  return value / ((drainTimeMs ?? leadMs) / SECOND_MS) / capacityPerReplica;
}
