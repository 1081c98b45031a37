import type { Terms } from '../scaler.js';
import { IdealHpa } from './ideal-hpa.js';
import { orderedAhead } from './recent-max.js';
import { HOURS_A_DAY, isWeekend, localHoursOf } from './slots.js';
import { leadOf, needsOf, perReplica, roundUp } from './steps.js';
import { type Decide, SCHEDULED_TARGETS, swept, tuningsOf } from './sweep.js';

/** As far back as AWS looks. */
const DAYS = 14;
const PROFILE_TARGETS = [3, 1.3, 1, 0.8, 0.6];

/** A stand-in for the clouds' predictive scaling, whose models are not published. */
export const dailyProfile = swept({
  id: 'daily-profile',
  name: 'Daily profile (our approximation)',
  note: "Our approximation of AWS's and Google's predictive scaling, and not their result: the higher of a reactive scaler and the same hour's mean over like days of the past 14, started a lead early. Both targets, the scale-down window and the minimum are tuned.",
  minimum: { name: 'minReplicas' },
  *variants(terms, needs) {
    for (const { profileTarget, floors } of profileFloorsFor(terms)) {
      const profile = { profileTarget: perReplica(profileTarget, terms.setup) };
      for (const { target, rate, delay, seconds } of tuningsOf(terms.setup, SCHEDULED_TARGETS)) {
        const start = (): Decide => {
          const hpa = new IdealHpa(target, delay);
          return (current, t) => Math.max(floors[t]!, hpa.sync(t === 0 ? 0 : current, needs[t]!));
        };
        yield [{ ...profile, reactiveTarget: rate, scaleInWindowSeconds: seconds }, start];
      }
    }
  },
});

/** The profile's targets to try, each with the count that it asks for at every step. */
export function* profileFloorsFor(terms: Terms): Iterable<{ profileTarget: number; floors: Int32Array }> {
  const { setup, minReplicas } = terms;
  const lead = leadOf(setup);
  const profile = profileOf(needsOf(setup), localHoursOf(terms), lead);
  for (const profileTarget of PROFILE_TARGETS) {
    const counts = Int32Array.from(profile, (need) => Math.max(minReplicas, roundUp(need / profileTarget)));
    yield { profileTarget, floors: orderedAhead(counts, lead) };
  }
}

/**
 * The demand to expect at each of `hours`: that hour's mean on earlier days of the same kind, or of any kind if there
 * were none, or else 0. Only hours that had ended a lead before are read.
 */
export function profileOf(needs: Float64Array, hours: Int32Array, lead: number): Float64Array {
  const past = new Map<number, { sum: number; steps: number; end: number }>();
  needs.forEach((need, t) => {
    const entry = past.get(hours[t]!) ?? { sum: 0, steps: 0, end: t };
    past.set(hours[t]!, entry);
    entry.end = t;
    if (Number.isNaN(need)) return;
    entry.sum += need;
    entry.steps++;
  });

  function expectedAt(hour: number, now: number): number {
    const days = Array.from({ length: DAYS }, (_, day) => hour - (day + 1) * HOURS_A_DAY).flatMap((then) => {
      const entry = past.get(then);
      return entry?.steps && entry.end <= now ? [{ then, mean: entry.sum / entry.steps }] : [];
    });
    const alike = days.filter(({ then }) => isWeekend(then) === isWeekend(hour));
    const used = alike.length > 0 ? alike : days;
    return used.reduce((sum, { mean }) => sum + mean / used.length, 0);
  }

  const profile = new Float64Array(hours.length);
  hours.forEach((hour, t) => (profile[t] = hour === hours[t - 1] ? profile[t - 1]! : expectedAt(hour, t - lead)));
  return profile;
}
