import type { History } from '../contracts/predictor.js';
import { DAY_MS } from '../time/duration.js';

/** A sum of counters falls only when one of them restarts. */
const RISES_A_FALL = 20;
/** Demand can rise without a pause for a morning, but falls again within this time. */
const LOOK_BACK_MS = 2 * DAY_MS;
/** A counter gains a replica's worth each second for each replica that it needs, so it soon passes these. */
const ABSURD_REPLICAS = 500;
const ABSURD_FLEETS = 10;

export const COUNTER_REMEDY =
  'A counter is a running total, and demand is its rate: in PromQL, write sum(rate(NAME[2m])) in place of sum(NAME)';

/** The most that a demand could plausibly be, knowing nothing but what one replica serves and how many there are. */
export function mostPlausible(capacityPerReplica: number, replicas: number): number {
  return capacityPerReplica * Math.max(ABSURD_REPLICAS, ABSURD_FLEETS * replicas);
}

/** Whether a series ends as a counter does: it all but never falls, and has passed what is `plausible`. */
export function isCounter(series: Pick<History, 'at' | 'stepMs' | 'first' | 'last'>, plausible: number): boolean {
  const { at, stepMs, first, last } = series;
  const from = Math.max(first, last - Math.max(RISES_A_FALL, Math.ceil(LOOK_BACK_MS / stepMs)));
  let [rises, falls, previous, highest] = [0, 0, NaN, 0];
  for (let step = from; step <= last; step++) {
    const value = at(step);
    if (Number.isNaN(value)) continue;
    if (value > previous) rises++;
    else if (value < previous) falls++;
    [previous, highest] = [value, Math.max(highest, value)];
  }
  return highest > plausible && rises >= Math.max(2, RISES_A_FALL * falls);
}
