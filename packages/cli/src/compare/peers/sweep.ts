import { HOUR_MS, MINUTE_MS, SECOND_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import { clamp, minimumsOf } from '../minimums.js';
import type { Attempt, Scaler, ScalerSettings, Terms } from '../scaler.js';
import { needsOf, perReplica, stepsIn } from './steps.js';

/** Shares of a replica's capacity to aim at. Above 1, some demand is dropped on purpose. */
export const TARGETS = [1.25, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.45, 0.3, 0.15];
/** Fewer will do under a schedule, which gives headroom too. */
export const SCHEDULED_TARGETS = [1.25, 1, 0.85, 0.7, 0.55, 0.35, 0.15];
const LEVELS = [0.3, 0.6, 0.9, 0.99, 1];

/**
 * Scale-down delays to try: the HPA's default, one that outlasts a boot so that a dip cancels no order, and the hour that
 * is the most that Kubernetes and Knative allow.
 */
export function delaysMsOf({ leadMs }: FleetSetup): number[] {
  return [...new Set([5 * MINUTE_MS, Math.min(HOUR_MS, Math.max(20 * MINUTE_MS, leadMs)), HOUR_MS])];
}

/** A target and a scale-down delay in replicas and steps, and as a person sets them: a `rate` and `seconds`. */
type Tuning = Record<'target' | 'rate' | 'delay' | 'seconds', number>;

/** Each target with each delay. */
export function* tuningsOf(setup: FleetSetup, targets: number[], delaysMs = delaysMsOf(setup)): Iterable<Tuning> {
  for (const ms of delaysMs) {
    const [delay, seconds] = [stepsIn(ms, setup), ms / SECOND_MS];
    yield* targets.map((target) => ({ target, rate: perReplica(target, setup), delay, seconds }));
  }
}

/** The count that follows `current` at step `t`, before the minimum and the maximum. */
export type Decide = (current: number, t: number) => number;

/** A scaler that decides step by step, and has a minimum to tune. */
interface Peer extends Omit<Scaler, 'attempts'> {
  /** What it calls its minimum, the least that this may be, and the quantiles of demand to try it at. */
  readonly minimum: { name: string; least?: number; levels?: number[] };
  /** Whether each minimum gets a run of its own. Otherwise it is laid over the counts of one, which is close. */
  readonly isRerun?: boolean;
  /** Its other settings, each with a way to start a run. */
  readonly variants: (terms: Terms, needs: Float64Array) => Iterable<[ScalerSettings, start: () => Decide]>;
}

/** Tries each of a peer's variants under each minimum. */
export function swept({ minimum: { name, least = 0, levels = LEVELS }, isRerun, variants, ...about }: Peer): Scaler {
  function* attempts(terms: Terms): Iterable<Attempt> {
    const [needs, minReplicas, most] = [needsOf(terms.setup), Math.max(least, terms.minReplicas), terms.maxReplicas];
    const [counts, desired] = [new Int32Array(needs.length), new Int32Array(needs.length)];
    let minimums = minimumsOf({ ...terms, minReplicas }, levels);
    const belowPeak = minimums.length > 1 ? minimums.slice(0, -1) : minimums;
    for (const [settings, start] of variants(terms, needs)) {
      if (!isRerun) run(start(), minReplicas, most, counts);
      for (const minimum of minimums) {
        if (isRerun) run(start(), minimum, most, desired);
        else clamp(counts, minimum, most, desired);
        yield { settings: { ...settings, [name]: minimum }, desired };
      }
      // One that serves the peak by itself suits only the first and cheapest variant: others could only add to its cost.
      minimums = belowPeak;
    }
  }
  return { ...about, attempts };
}

function run(decide: Decide, least: number, most: number, into: Int32Array): void {
  for (let t = 0, current = least; t < into.length; t++) {
    into[t] = current = Math.min(most, Math.max(least, decide(current, t)));
  }
}
