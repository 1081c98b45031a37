import type { History } from '../contracts/predictor.js';
import { DAY_MS, SECOND_MS } from '../time/duration.js';

/** A sum of counters falls only when one of them restarts. */
const RISES_A_FALL = 8;
/** Demand can rise without a pause for a morning, but falls again within this time. */
const LOOK_BACK_MS = 2 * DAY_MS;
/** A counter gains a replica's worth each second for each replica that it needs, so it soon passes these. */
const ABSURD_REPLICAS = 500;
const ABSURD_FLEETS = 10;
/** A demand that turns into its own total soon leaves its range, and each second gains a fair share of what it was. */
const [OUTGROWN, LEAST_GAIN] = [4, 0.05];

export const COUNTER_REMEDY =
  'A counter is a running total, and demand is its rate: in PromQL, write sum(rate(NAME[2m])) in place of sum(NAME)';

/** The most that a demand could plausibly be, knowing nothing but what one replica serves and how many there are. */
export function mostPlausible(capacityPerReplica: number, replicas: number): number {
  return capacityPerReplica * Math.max(ABSURD_REPLICAS, ABSURD_FLEETS * replicas);
}

/** For how long a series has all but never fallen, if it has passed what is `plausible` that way as a counter does. */
export function countingMs(series: Pick<History, 'at' | 'stepMs' | 'first' | 'last'>, plausible: number): number {
  const { at, stepMs, first, last } = series;
  const oldest = Math.max(first, last - Math.max(RISES_A_FALL, Math.ceil(LOOK_BACK_MS / stepMs)));
  let [rises, falls, later, highest] = [0, 0, NaN, 0];
  /** The newest rises beyond what is plausible. One leap up there is only a wild value. */
  const gains: number[] = [];
  let [from, highestSince, justBefore, highestBefore] = [last, 0, 0, 0];
  for (let step = last; step >= oldest; step--) {
    const value = at(step);
    if (Number.isNaN(value)) continue;
    const [isRise, isFall] = [later > value, later < value];
    if (isRise && value > plausible && gains.length < 2) gains.push(later - value);
    if (isRise) rises++;
    if (isFall) falls++;
    [later, highest] = [value, Math.max(highest, value)];
    if ((isRise || isFall) && rises >= Math.max(2, RISES_A_FALL * falls))
      [from, highestSince, justBefore, highestBefore] = [step, highest, 0, 0];
    else [justBefore, highestBefore] = [justBefore || value, Math.max(highestBefore, value)];
  }
  const hasOutgrown = gains.length === 2 && highestSince > Math.max(plausible, OUTGROWN * highestBefore);
  return hasOutgrown && Math.min(...gains) / (stepMs / SECOND_MS) >= LEAST_GAIN * justBefore
    ? (last - from) * stepMs
    : 0;
}
