import { formatDuration, MINUTE_MS, SECOND_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import { createMinimums } from '../minimums.js';
import type { Scaler } from '../scaler.js';
import { Kpa, windowMeans } from './kpa.js';
import { RecentMax } from './recent-max.js';
import { leadOf, needsOf, perReplica, stepsIn } from './steps.js';
import { delaysMsOf, TARGETS } from './sweep.js';

const TICK_MS = 2 * SECOND_MS;
/** Its default, and one long enough to smooth noise. */
const WINDOWS_MS = [MINUTE_MS, 10 * MINUTE_MS];
const PANIC_SHARE = 0.1;

/** It may halve at each of a step's ticks. */
export const downRateOf = ({ trace }: FleetSetup): number => 2 ** (trace.stepMs / TICK_MS);

/** Knative's default autoscaler. */
export const knative: Scaler = {
  id: 'knative',
  name: 'Knative KPA',
  note: "Knative's stable and panic windows. Where a step is longer than its tick of 2 s, it sees the whole step at once and may fall as far as in all of those ticks. Its target, window, scale-down delay and minimum are tuned.",
  *attempts(terms) {
    const { setup, maxReplicas } = terms;
    const [needs, lead] = [needsOf(setup), leadOf(setup)];
    const downRate = downRateOf(setup);
    const desired = new Int32Array(needs.length);
    const minimums = createMinimums(terms);

    // The minimum decides how many pods are ready, and so when it panics. It cannot be laid over the counts.
    function run(kpa: Kpa, stable: Float64Array, panic: Float64Array, minScale: number): void {
      // What is ready is the least that was wanted over the lead.
      const negated = new RecentMax(lead);
      for (let t = 0, current = minScale; t < needs.length; t++) {
        const ready = 0 - negated.push(0 - current);
        const wanted = kpa.tick(current, ready, stable[t]!, panic[t]!);
        desired[t] = current = Math.min(maxReplicas, Math.max(minScale, wanted));
      }
    }

    for (const windowMs of WINDOWS_MS) {
      const stableWindow = stepsIn(windowMs, setup);
      const stable = windowMeans(needs, stableWindow);
      const panic = windowMeans(needs, stepsIn(PANIC_SHARE * windowMs, setup));
      for (const delayMs of delaysMsOf(setup)) {
        const times = { window: formatDuration(windowMs), 'scale-down-delay': formatDuration(delayMs) };
        for (const target of TARGETS) {
          const spec = { target, stableWindow, scaleDownDelay: stepsIn(delayMs, setup), downRate };
          for (const minScale of minimums()) {
            run(new Kpa(spec), stable, panic, minScale);
            yield { settings: { target: perReplica(target, setup), ...times, 'min-scale': minScale }, desired };
          }
        }
      }
    }
  },
};
