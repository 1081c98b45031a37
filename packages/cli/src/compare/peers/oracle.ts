import { clamp, minimumsOf } from '../minimums.js';
import type { Attempt, Scaler } from '../scaler.js';
import { orderedAhead } from './recent-max.js';
import { leadOf, needsOf, roundUp } from './steps.js';

/** What unserved demand costs, in the replica time that would have served it. At 1 or less nothing is worth serving. */
const PENALTIES = [1.001, 1.05, 1.15, 1.3, 1.5, 1.75, 2, 2.5, 3, 4, 5, 7, 10, 15, 25, 40, 70, 150, 400, 2000];
const CAPS = [0.1, 0.3, 0.5, 0.7, 0.9];

/** The least that any scaler could pay. */
export const oracle: Scaler = {
  id: 'oracle',
  name: 'Oracle',
  note: 'Knows the future, and drops the demand that costs most to serve. No scaler can beat one of its points; the line between them is an estimate.',
  *attempts(terms): Iterable<Attempt> {
    const { setup, minReplicas, maxReplicas } = terms;
    const [needs, lead] = [needsOf(setup), leadOf(setup)];
    const desired = new Int32Array(needs.length);
    const within = (counts: Int32Array, most = maxReplicas): Int32Array => clamp(counts, minReplicas, most, desired);

    for (const penalty of PENALTIES) {
      const orders = orderedAhead(worthHavingReady(needs, lead, penalty), lead);
      // At the least penalty only replicas that are always full are left, so it matters little which of them go.
      for (const cap of penalty === PENALTIES[0] ? minimumsOf(terms, CAPS) : []) {
        yield { settings: { penalty, maxReplicas: cap }, desired: within(orders, cap) };
      }
      yield { settings: { penalty }, desired: within(orders) };
    }
    const everything = desired.map((_, t) => roundUp(needs[t]!));
    yield { settings: {}, desired: within(orderedAhead(everything, lead)) };
  },
};

/**
 * The ready replicas at each step that minimise billed time plus `penalty` times the unserved demand, exactly.
 *
 * Whether to have an nth replica is a choice of on or off at each step, where each start costs a boot: one pass forward
 * and one back settle it. The answers for different n nest, so each step's count is found a bit at a time.
 */
export function worthHavingReady(needs: Float64Array, lead: number, penalty: number): Int32Array {
  const boot = lead - 1;
  const ready = new Int32Array(needs.length);
  /** How much more the best past costs if it ends with the replica on than with it off. */
  const extra = new Float64Array(needs.length);
  const peak = needs.reduce((most, need) => Math.max(most, roundUp(need)), 1);
  for (let bit = 1 << Math.log2(peak); bit > 0; bit >>= 1) {
    for (let t = 0; t < needs.length; t++) {
      const above = needs[t]! - (ready[t]! + bit - 1);
      const served = above > 0 ? Math.min(1, above) : 0;
      // Where the higher bits already differ, the step before is known to be on, or off.
      const rise = t === 0 ? -1 : ready[t]! - ready[t - 1]!;
      const start = rise === 0 ? Math.min(boot, Math.max(0, extra[t - 1]!)) : rise > 0 ? boot : 0;
      extra[t] = start + 1 - penalty * served;
    }
    for (let t = needs.length - 1, next = 0; t >= 0; next = ready[t--]!) {
      if (extra[t]! < (next >= ready[t]! + bit ? boot : 0)) ready[t]! += bit;
    }
  }
  return ready;
}
