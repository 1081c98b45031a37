import type { Terms } from '../scaler.js';
import { Keda } from './keda.js';
import { orderedAhead } from './recent-max.js';
import { hourOfDay, HOURS_A_DAY, isWeekend, localHoursOf } from './slots.js';
import { leadOf, needsOf, roundUp } from './steps.js';
import { type Decide, SCHEDULED_TARGETS, swept, tuningsOf } from './sweep.js';

/** The quantile of each hour's demand that a schedule covers. */
const QUANTILES = [0, 0.3, 0.6, 0.85, 0.98];

/** A schedule written by hand, under a reactive scaler. */
export const kedaCron = swept({
  id: 'keda-cron',
  name: 'KEDA with cron',
  note: 'A metric trigger, and a cron trigger for each hour of weekdays and of weekends, written from the earlier part of the history and started a lead early. It sees each step at once and scales up without limit. The schedule, threshold, scale-down window and minimum are tuned.',
  minimum: { name: 'minReplicaCount' },
  *variants(terms, needs) {
    for (const { scheduleQuantile, scheduled } of schedulesFor(terms)) {
      for (const { target: threshold, rate, delay, seconds } of tuningsOf(terms.setup, SCHEDULED_TARGETS)) {
        const start = (): Decide => {
          const times = { cooldownPeriod: delay, stabilizationWindow: delay };
          const keda = new Keda({ threshold, minReplicaCount: terms.minReplicas, ...times });
          return (current, t) => keda.sync(keda.poll(current, needs[t]!, scheduled[t]), needs[t]!, scheduled[t]);
        };
        yield [{ scheduleQuantile, threshold: rate, stabilizationWindowSeconds: seconds }, start];
      }
    }
  },
});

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
