import { SECOND_MS } from '@prescale/core';
import { layMinimums } from '../minimums.js';
import type { Scaler, Terms } from '../scaler.js';
import { Keda } from './keda.js';
import { orderedAhead } from './recent-max.js';
import { hourOfDay, HOURS_A_DAY, isWeekend, localHoursOf } from './slots.js';
import { leadOf, needsOf, perReplica, roundUp, stepsIn } from './steps.js';
import { delaysMsOf } from './sweep.js';

/** The quantile of each hour's demand that a schedule covers. */
const QUANTILES = [0, 0.3, 0.6, 0.85, 0.98];
/** Fewer than for other peers, as the schedule gives headroom too. */
const TARGETS = [1.25, 1, 0.85, 0.7, 0.55, 0.35, 0.15];

/** A schedule written by hand, under a reactive scaler. */
export const kedaCron: Scaler = {
  id: 'keda-cron',
  name: 'KEDA with cron',
  note: 'A metric trigger, and a cron trigger for each hour of weekdays and of weekends, written from the earlier part of the history and started a lead early. It sees each step at once and scales up without limit. The schedule, threshold, scale-down window and minimum are tuned.',
  *attempts(terms) {
    const { setup, minReplicas, maxReplicas } = terms;
    const needs = needsOf(setup);
    const counts = new Int32Array(needs.length);
    const underMinimums = layMinimums(terms, 'minReplicaCount');
    for (const { scheduleQuantile, scheduled } of schedulesFor(terms)) {
      for (const delayMs of delaysMsOf(setup)) {
        const [delay, stabilizationWindowSeconds] = [stepsIn(delayMs, setup), delayMs / SECOND_MS];
        for (const threshold of TARGETS) {
          const spec = { threshold, minReplicaCount: minReplicas, cooldownPeriod: delay, stabilizationWindow: delay };
          run(new Keda(spec), needs, scheduled, minReplicas, maxReplicas, counts);
          const settings = { scheduleQuantile, threshold: perReplica(threshold, setup), stabilizationWindowSeconds };
          yield* underMinimums(settings, counts);
        }
      }
    }
  },
};

/** The schedules to try, each as the count that it asks for at every step. */
export function* schedulesFor(terms: Terms): Iterable<{ scheduleQuantile: number; scheduled: Int32Array }> {
  const { setup, seenTo } = terms;
  const hours = localHoursOf(terms);
  const seen = demandBySlot(needsOf(setup).subarray(0, seenTo), hours);
  for (const scheduleQuantile of QUANTILES) {
    const schedule = seen.map((sorted) => roundUp(sorted[Math.floor(scheduleQuantile * (sorted.length - 1))] ?? 0));
    const counts = hours.map((hour) => schedule[slotOf(hour)]!);
    yield { scheduleQuantile, scheduled: orderedAhead(counts, leadOf(setup)) };
  }
}

/** The hours of a weekday, and then those of a weekend. */
const slotOf = (hour: number): number => hourOfDay(hour) + (isWeekend(hour) ? HOURS_A_DAY : 0);

/** The demand that was seen in each slot, sorted. One that was never seen borrows from the other kind of day. */
function demandBySlot(needs: Float64Array, hours: Int32Array): Float64Array[] {
  const seen = Array.from({ length: 2 * HOURS_A_DAY }, (): number[] => []);
  needs.forEach((need, t) => need >= 0 && seen[slotOf(hours[t]!)]!.push(need));
  return seen.map((own, slot) =>
    Float64Array.from(own.length > 0 ? own : seen[(slot + HOURS_A_DAY) % seen.length]!).sort(),
  );
}

function run(keda: Keda, needs: Float64Array, scheduled: Int32Array, least: number, most: number, counts: Int32Array) {
  for (let t = 0, current = least; t < needs.length; t++) {
    const awake = keda.poll(current, needs[t]!, scheduled[t]);
    counts[t] = current = Math.min(most, keda.sync(awake, needs[t]!, scheduled[t]));
  }
}
