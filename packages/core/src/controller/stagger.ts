import type { Predictor } from '../contracts/predictor.js';
import { HOUR_MS, SECOND_MS } from '../time/duration.js';

/** Three refits a minute take a small share of a round. A thousand at once would take a minute, and gigabytes. */
const SPACING_MS = 20 * SECOND_MS;
const LONGEST_MS = 6 * HOUR_MS;

/** The predictor of the workload at `place` in the list, told to do its costly work later than those before it. */
export function staggered(predictor: Predictor | undefined, place: number): Predictor | undefined {
  // What is no predictor is left for the loop to refuse.
  if (typeof predictor?.create !== 'function') return predictor;
  const staggerMs = (place * SPACING_MS) % LONGEST_MS;
  return { name: predictor.name, create: (spec, saved) => predictor.create({ ...spec, staggerMs }, saved) };
}
