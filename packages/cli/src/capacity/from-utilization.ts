import { percent } from '../text/format.js';
import { type CapacityEstimate, type NoEstimate, toEstimate } from './estimate.js';
import type { Observation } from './observations.js';
import { margin, mean, midmean, quantile, split } from './statistics.js';

interface Level {
  readonly load: number;
  readonly busy: number;
}

/** Utilisation as a straight line in the load, up to where it stops rising. */
interface Fit {
  readonly idle: number;
  readonly slope: number;
  /** The levels that lie on the line. */
  readonly rising: readonly Level[];
  /** Where it stops: 1, unless it was seen to level off lower. */
  readonly ceiling: number;
}

const LEVELS = 20;
/** Above this, the noise is cut off by 100%, which bends the line. */
const NEARLY_FULL = 0.93;
/** A fleet that stayed under this says little of what it would do when full. */
const PUSHED = 0.5;
/** A replica that reads more than this with no load is not reporting its load. */
const MOST_IDLE = 0.6;
const LEAST_RISE = 0.03;
/** What no amount of data settles, as shares of the result: a bias of the gauge, and a bend beyond what was seen. */
const DOUBT = { always: 0.02, beyond: 0.15 };

/** The load at which utilisation, a ratio or a percentage, would be full. */
export function fromUtilization(raw: readonly Observation[]): CapacityEstimate | NoEstimate {
  const signals = raw.map(({ signal }) => signal);
  const full = quantile(signals, 0.9) > 1.5 ? 100 : 1;
  if (quantile(signals, 0.5) > 1.05 * full)
    return { refused: 'it is mostly above 100%. Give the mean over the replicas' };
  const observations = raw.map((one) => ({ ...one, signal: one.signal / full }));

  const fit = fitOf(observations);
  const [lowest, highest] = [fit.rising[0], fit.rising.at(-1)];
  const capacityOf = ({ ceiling, idle, slope }: Fit): number => (ceiling - idle) / slope;
  const rises = lowest && highest && highest.busy - lowest.busy >= LEAST_RISE && fit.idle <= MOST_IDLE;
  if (!rises || !(fit.slope > 3 * margin(observations, (kept) => fitOf(kept).slope))) {
    return { refused: 'it does not rise with the load on each replica, or that load hardly varied' };
  }
  if (fit.rising.length < LEVELS / 2) {
    return { refused: 'it is at its ceiling for most of the time, so the replicas serve more than it shows' };
  }

  const value = capacityOf(fit);
  const idle = fit.idle >= 0.05 ? `, from ${percent(fit.idle)} when idle` : '';
  const how = `that is where utilisation, which rises with the load${idle}, reaches ${percent(fit.ceiling)}`;
  if (highest.busy < PUSHED) {
    return toEstimate(
      'utilization',
      { value, low: highest.load },
      `${how}, but it was seldom above ${percent(highest.busy)}`,
    );
  }
  const unseen = Math.max(0, 1 - highest.load / value);
  const noise = margin(observations, (kept) => Math.log(capacityOf(fitOf(kept))));
  const factor = Math.exp(Math.hypot(noise, DOUBT.always + DOUBT.beyond * unseen));
  // A gauge that levels off early may have done so before the replicas were full.
  const high = factor * capacityOf({ ...fit, ceiling: 1 });
  return toEstimate('utilization', { value, low: value / factor, high }, `${how}. Latency may suffer sooner`);
}

/** Steps are grouped by a nearby load, since noise in their own would flatten the line (Wald's method of groups). */
function fitOf(observations: readonly Observation[]): Fit {
  const sorted = observations.toSorted((a, b) => a.nearbyLoad - b.nearbyLoad);
  const levels = split(sorted, LEVELS)
    .map((group) => ({
      load: midmean(group.map(({ load }) => load)),
      busy: midmean(group.map(({ signal }) => signal)),
    }))
    .sort((a, b) => a.load - b.load);
  const open = levels.filter(({ busy }) => busy < NEARLY_FULL);

  const errorOf = ({ idle, slope, ceiling }: Fit): number =>
    mean(open.map(({ load, busy }) => (busy - Math.min(ceiling, idle + slope * load)) ** 2));
  const straight = lineThrough(open, 1);
  // A ceiling has to explain most of what the straight line cannot, or noise would pass for one.
  let [best, least] = [straight, (errorOf(straight) - 0.005 ** 2) / 5];
  for (let corner = 3; corner <= open.length - 2; corner++) {
    const bent = lineThrough(open.slice(0, corner), mean(open.slice(corner).map(({ busy }) => busy)));
    if (errorOf(bent) < least) [best, least] = [bent, errorOf(bent)];
  }
  return best;
}

function lineThrough(rising: readonly Level[], ceiling: number): Fit {
  const [load, busy] = [mean(rising.map((one) => one.load)), mean(rising.map((one) => one.busy))];
  const spread = mean(rising.map((one) => (one.load - load) ** 2));
  const slope = mean(rising.map((one) => (one.load - load) * (one.busy - busy))) / spread;
  return { idle: busy - slope * load, slope, rising, ceiling };
}
