import { minimumsOf } from '../minimums.js';
import type { Scaler } from '../scaler.js';

/** Every size is tried up to this many. Beyond, as many are spread evenly by ratio. */
const SIZES = 100;
/** Service changes fastest near the peak. */
const LEVELS = [0.01, 0.9, 0.99, 0.999, 0.9999, 1];

/** No scaling at all. */
export const fixed: Scaler = {
  id: 'fixed',
  name: 'Fixed fleet',
  note: 'The same number of replicas at all times, so that none is ever booting. Sizes up to the peak are tried.',
  *attempts(terms) {
    const levels = minimumsOf(terms, LEVELS).map((count) => Math.max(1, count));
    const [least, most] = [Math.max(1, terms.minReplicas), Math.max(...levels)];
    const spread =
      most - least < SIZES
        ? Array.from({ length: most - least }, (_, i) => least + i)
        : Array.from({ length: SIZES }, (_, i) => Math.round(least * (most / least) ** (i / SIZES)));
    const desired = new Int32Array(terms.setup.trace.values.length);
    for (const replicas of new Set([...levels, ...spread].sort((a, b) => a - b))) {
      yield { settings: { replicas }, desired: desired.fill(replicas) };
    }
  },
};
