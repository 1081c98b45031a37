import { SECOND_MS } from '@prescale/core';
import { IdealHpa } from '../../compare/peers/ideal-hpa.js';
import { stepsIn } from '../../compare/peers/steps.js';
import { WINDOWS_SECONDS } from '../../compare/peers/tuned-hpa.js';
import type { Terms } from '../../compare/scaler.js';
import { withMinimums } from './minimums.js';
import type { Candidate } from './rival.js';
import type { OnConcurrency } from './sketch.js';

/** What an HPA scales on, and the targets to try. */
export interface Metric {
  readonly words: string;
  readonly targets: readonly number[];
  readonly totalAt: (concurrency: number, t: number) => number;
}

/** More than for the other peers, as this one decides the verdict. */
const MINIMUMS = 16;

/** An HPA that scales up without limit, with each target, scale-down window and minimum. */
export function tunedHpaOn({ words, targets, totalAt }: Metric, terms: Terms): Iterable<Candidate> {
  const variants = WINDOWS_SECONDS.flatMap((stabilizationWindowSeconds) =>
    targets.map((averageValue): Candidate => {
      const create = (): OnConcurrency => {
        const hpa = new IdealHpa(averageValue, stepsIn(stabilizationWindowSeconds * SECOND_MS, terms.setup));
        return (concurrency, current, _, t) => hpa.sync(current, totalAt(concurrency, t));
      };
      return { settings: { averageValue, stabilizationWindowSeconds }, create };
    }),
  );
  return withMinimums(words, variants, { ...terms, minReplicas: Math.max(1, terms.minReplicas) }, MINIMUMS);
}
