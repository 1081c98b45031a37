import { significant } from '../text/format.js';
import { type CapacityEstimate, type NoEstimate, toEstimate } from './estimate.js';
import type { Observation } from './observations.js';
import { margin, midmean, quantile } from './statistics.js';

interface Level {
  readonly load: number;
  readonly latency: number;
}

/** Levels are of equal width and not of equal count, as the loads that matter are rare. */
const LEVELS = 40;
const FEWEST_IN_A_LEVEL = 12;
/** With no goal, the knee is where latency is this many times that of a quiet replica. */
const KNEE = 2;
/** Noise in the load blurs the curve by about this share, however long the history. */
const DOUBT = 0.04;

/** The load at which the typical latency passes `goal`, or else its knee. */
export function fromLatency(all: readonly Observation[], goal: number | undefined): CapacityEstimate | NoEstimate {
  // With no requests there is no latency, whatever the gauge reads.
  const observations = all.filter(({ load, signal }) => load > 0 && signal > 0);
  const levels = levelsOf(observations);
  if (levels.length < 3) return { refused: 'the load on each replica hardly varied' };
  const limit = goal ?? KNEE * quietOf(observations);
  const what = goal === undefined ? `${significant(limit)}, twice that of a quiet replica` : `the goal of ${goal}`;
  if (quietOf(observations) > limit) {
    return { refused: `it is above ${what} even under a light load. Check --latency-goal and its unit` };
  }

  const value = crossing(levels, limit);
  if (Number.isNaN(value)) {
    if (levels.filter(({ latency }) => latency > limit).length > levels.length / 4) {
      return { refused: 'it does not rise with the load on each replica' };
    }
    const low = levels.at(-1)!.load;
    return toEstimate('latency', { value: low, low }, `it was never pushed further, and latency stayed under ${what}`);
  }
  const how = `that is the load at which latency passes ${what}`;
  const noise = margin(observations, (kept) => Math.log(crossing(levelsOf(kept), goal ?? KNEE * quietOf(kept))));
  const [below, above] = [levels.findLast(({ load }) => load <= value)!, levels.find(({ load }) => load >= value)!];
  if (Number.isNaN(noise)) {
    return toEstimate('latency', { value, low: below.load }, `${how}, but that was seen in only one stretch`);
  }
  // Between two levels the curve was not seen.
  const factor = Math.exp(Math.hypot(noise, DOUBT));
  const [low, high] = [Math.min(value / factor, below.load), Math.max(value * factor, above.load)];
  return toEstimate('latency', { value, low, high }, how);
}

/** The latency under the lightest fifth of the loads. */
function quietOf(observations: readonly Observation[]): number {
  const light = quantile(
    observations.map(({ load }) => load),
    0.2,
  );
  return midmean(observations.filter(({ load }) => load <= light).map(({ signal }) => signal));
}

function levelsOf(observations: readonly Observation[]): Level[] {
  const sorted = observations.toSorted((a, b) => a.load - b.load);
  const width = (sorted[Math.floor(0.99 * sorted.length)]?.load ?? 0) / LEVELS;
  const levels: Level[] = [];
  for (let [from, to] = [0, FEWEST_IN_A_LEVEL]; to <= sorted.length; to++) {
    if (to - from < FEWEST_IN_A_LEVEL || (to < sorted.length && sorted[to]!.load < sorted[from]!.load + width))
      continue;
    const group = sorted.slice(from, to);
    levels.push({ load: midmean(group.map(({ load }) => load)), latency: midmean(group.map(({ signal }) => signal)) });
    from = to;
  }
  return levels;
}

/** The border that leaves the fewest levels on its wrong side, so that one odd level moves nothing. NaN if none. */
function crossing(levels: readonly Level[], limit: number): number {
  let [border, most, score] = [-1, 0, 0];
  for (let i = levels.length - 1; i > 0; i--) {
    score += levels[i]!.latency > limit ? 1 : -1;
    if (score > most) [border, most] = [i, score];
  }
  const [below, above] = [levels[border - 1], levels[border]];
  if (!below || !above || below.latency > limit) return NaN;
  const share = Math.log(limit / below.latency) / Math.log(above.latency / below.latency);
  return below.load + share * (above.load - below.load);
}
