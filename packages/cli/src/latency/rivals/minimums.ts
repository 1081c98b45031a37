import { minimumsOf } from '../../compare/minimums.js';
import type { Terms } from '../../compare/scaler.js';
import type { Candidate } from './rival.js';
import type { OnConcurrency } from './sketch.js';

/** Each of a scaler's `variants` on a metric, under up to `count` minimums from the user's own to what the peak needs. */
export function* withMinimums(
  metric: string,
  variants: Iterable<Candidate>,
  terms: Terms,
  count: number,
): Iterable<Candidate> {
  const [least, most] = [terms.minReplicas, Math.max(...minimumsOf(terms, [0.99]))];
  const minimums = new Set(Array.from({ length: count }, (_, i) => Math.round(least + ((most - least) * i) / count)));
  for (const variant of variants) {
    for (const minReplicas of minimums) {
      const create = (): OnConcurrency => {
        const next = variant.create();
        return (concurrency, current, ready, t) =>
          Math.min(terms.maxReplicas, Math.max(minReplicas, next(concurrency, current, ready, t)));
      };
      yield { settings: { metric, ...variant.settings, minReplicas }, create };
    }
  }
}
