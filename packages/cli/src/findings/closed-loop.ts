import type { HpaSpec } from '@prescale/core/simulate';
import type { Period } from '../compare/scaler.js';

/** How some counts served on simulated servers. The times are means, in milliseconds. */
export interface Service {
  /** The share of requests that were slower than a yardstick, or gave up. */
  readonly slow: number;
  readonly firstTokenMs?: number;
  readonly perTokenMs?: number;
  readonly latencyMs?: number;
}

/** What a change of scaler does to the latency. */
export interface LatencyEffect {
  readonly today: Service;
  readonly changed: Service;
  /** Whether clearly more requests are slow, so that the change is not to be advised. */
  readonly isWorse: boolean;
  /** To follow "would take". */
  readonly words: string;
}

/** Servers that were fitted to the history. An HPA that is late sees its own queue on them, as a real one does. */
export interface ClosedLoop {
  /** The counts of the user's HPA with these settings, over any `floors`. */
  hpaCounts(spec: HpaSpec, floors?: Int32Array): Int32Array;
  effectOf(changed: Int32Array, today: Int32Array, period: Period): LatencyEffect;
  /** What the verdict and the assumptions are to say of it, a sentence each. */
  readonly notes: readonly string[];
  readonly assumptions: readonly string[];
}
