import { formatDuration, MINUTE_MS, SECOND_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import { Kpa, windowMeans } from './kpa.js';
import { RecentMax } from './recent-max.js';
import { leadOf, stepsIn } from './steps.js';
import { type Decide, swept, TARGETS, tuningsOf } from './sweep.js';

const TICK_MS = 2 * SECOND_MS;
/** Its default, and one long enough to smooth noise. */
const WINDOWS_MS = [MINUTE_MS, 10 * MINUTE_MS];
const PANIC_SHARE = 0.1;

/** It may halve at each of a step's ticks. */
export const downRateOf = ({ trace }: FleetSetup): number => 2 ** (trace.stepMs / TICK_MS);

/** Knative's default autoscaler. */
export const knative = swept({
  id: 'knative',
  name: 'Knative KPA',
  note: "Knative's stable and panic windows. Where a step is longer than its tick of 2 s, it sees the whole step at once and may fall as far as in all of those ticks. Its target, window, scale-down delay and minimum are tuned.",
  minimum: { name: 'min-scale' },
  // The minimum decides how many pods are ready, and so when it panics.
  isRerun: true,
  *variants({ setup }, needs) {
    for (const windowMs of WINDOWS_MS) {
      const [window, stableWindow] = [formatDuration(windowMs), stepsIn(windowMs, setup)];
      const stable = windowMeans(needs, stableWindow);
      const panic = windowMeans(needs, stepsIn(PANIC_SHARE * windowMs, setup));
      for (const { target, rate, delay, seconds } of tuningsOf(setup, TARGETS)) {
        const start = (): Decide => {
          const kpa = new Kpa({ target, stableWindow, scaleDownDelay: delay, downRate: downRateOf(setup) });
          // What is ready is the least that was wanted over the lead.
          const negated = new RecentMax(leadOf(setup));
          return (current, t) => kpa.tick(current, 0 - negated.push(0 - current), stable[t]!, panic[t]!);
        };
        yield [{ target: rate, window, 'scale-down-delay': formatDuration(seconds * SECOND_MS) }, start];
      }
    }
  },
});
