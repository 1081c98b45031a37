import { SECOND_MS } from '@prescale/core';
import { createMinimums } from '../minimums.js';
import type { Scaler } from '../scaler.js';
import { IdealHpa } from './ideal-hpa.js';
import { needsOf, perReplica, stepsIn } from './steps.js';

const TARGETS = [
  1.5, 1.25, 1.1, 1, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1,
];
/** Kubernetes allows an hour at most. */
export const WINDOWS_SECONDS = [300, 900, 1800, 3600];
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 1];

/** The best that an HPA could have done. */
export const tunedHpa: Scaler = {
  id: 'tuned-hpa',
  name: 'Tuned HPA',
  note: 'An HPA that sees the true demand at once and scales up without limit. Its target, scale-down window and minimum are tuned, over hundreds of settings.',
  *attempts(terms) {
    const { setup, maxReplicas } = terms;
    const needs = needsOf(setup);
    const desired = new Int32Array(needs.length);
    // An HPA cannot wake a workload from zero.
    const minimums = createMinimums({ ...terms, minReplicas: Math.max(1, terms.minReplicas) }, LEVELS);
    for (const stabilizationWindowSeconds of WINDOWS_SECONDS) {
      const window = stepsIn(stabilizationWindowSeconds * SECOND_MS, setup);
      for (const target of TARGETS) {
        for (const minReplicas of minimums()) {
          run(new IdealHpa(target, window), needs, minReplicas, maxReplicas, desired);
          yield {
            settings: { averageValue: perReplica(target, setup), stabilizationWindowSeconds, minReplicas },
            desired,
          };
        }
      }
    }
  },
};

function run(hpa: IdealHpa, needs: Float64Array, least: number, most: number, desired: Int32Array): void {
  for (let t = 0, current = least; t < needs.length; t++) {
    desired[t] = current = Math.min(most, Math.max(least, hpa.sync(current, needs[t]!)));
  }
}
