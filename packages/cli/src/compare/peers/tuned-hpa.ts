import { SECOND_MS } from '@prescale/core';
import { IdealHpa } from './ideal-hpa.js';
import { type Decide, swept, tuningsOf } from './sweep.js';

const TARGETS = [
  1.5, 1.25, 1.1, 1, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1,
];
/** Kubernetes allows an hour at most. */
export const WINDOWS_SECONDS = [300, 900, 1800, 3600];
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 1];

/** The best that an HPA could have done. */
export const tunedHpa = swept({
  id: 'tuned-hpa',
  name: 'Tuned HPA',
  note: 'An HPA that sees the true demand at once and scales up without limit. Its target, scale-down window and minimum are tuned, over hundreds of settings.',
  // An HPA cannot wake a workload from zero.
  minimum: { name: 'minReplicas', least: 1, levels: LEVELS },
  isRerun: true,
  *variants({ setup }, needs) {
    const windowsMs = WINDOWS_SECONDS.map((seconds) => seconds * SECOND_MS);
    for (const { target, rate, delay, seconds } of tuningsOf(setup, TARGETS, windowsMs)) {
      const start = (): Decide => {
        const hpa = new IdealHpa(target, delay);
        return (current, t) => hpa.sync(current, needs[t]!);
      };
      yield [{ averageValue: rate, stabilizationWindowSeconds: seconds }, start];
    }
  },
});
