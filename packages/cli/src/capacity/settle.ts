import { PrescaleError, type SizingOptions } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import type { Trace } from '@prescale/core/simulate';
import type { Warn } from '../text/feedback.js';
import { plural } from '../text/format.js';
import type { Recorded } from '../trace/reading.js';
import type { CapacityEstimate, NoEstimate } from './estimate.js';
import { fromLatency } from './from-latency.js';
import { fromUtilization } from './from-utilization.js';
import { type Observe, observeAll, observeSteady } from './observations.js';

interface Terms {
  /** Absent if it is to be estimated. */
  readonly capacityPerReplica?: number;
  /** In the unit of the recorded latency. */
  readonly latencyGoal?: number;
  readonly sizing: SizingOptions;
}

const FEWEST_OBSERVATIONS = 120;

/** The capacity to simulate with: the one that was given, or else the estimate, which is made wherever it can be. */
export function settleCapacity(
  trace: Trace,
  recorded: Recorded,
  terms: Terms,
  warn: Warn,
): { capacityPerReplica: number; capacityEstimate?: CapacityEstimate } {
  const results = estimatesOf(trace, recorded, terms);
  const refusals = results.flatMap((result) => ('refused' in result ? [result.refused] : []));
  // A replica is full when either signal says so, and an interval says more than a lower bound.
  const [estimate] = results
    .flatMap((result) => ('refused' in result ? [] : [result]))
    .sort((a, b) => Number(!a.high) - Number(!b.high) || (a.high ? a.value - b.value : b.value - a.value));
  const given = terms.capacityPerReplica;
  const capacityPerReplica = given ?? estimate?.value;
  if (!capacityPerReplica) {
    const why = refusals.join('; ') || 'it takes the recorded replicas, and their utilisation or latency';
    throw new PrescaleError('invalid-input', `--capacity is required, as it cannot be estimated: ${why}`);
  }

  refusals.forEach(warn);
  if (terms.latencyGoal !== undefined && !recorded.latency) warn('--latency-goal is not used, as no latency was read');
  if (estimate && given !== undefined && (given < estimate.low || given > (estimate.high ?? Infinity))) {
    warn(`the capacity of ${given} is used, but the history disagrees. ${estimate.note}`);
  } else if (estimate && given === undefined && estimate.high === undefined) {
    warn(`the capacity of ${estimate.value} is a guess, and every cost rests on it. Give --capacity from a load test`);
  }
  return { capacityPerReplica, capacityEstimate: estimate };
}

function estimatesOf(trace: Trace, recorded: Recorded, terms: Terms): (CapacityEstimate | NoEstimate)[] {
  const { replicas, utilization, latency } = recorded;
  const { leadMs } = resolveSizing(terms.sizing);

  function estimate(
    name: string,
    signal: Float64Array | undefined,
    observe: Observe,
    from: typeof fromLatency,
  ): (CapacityEstimate | NoEstimate)[] {
    if (!signal) return [];
    const refuse = (why: string): NoEstimate[] => [{ refused: `the ${name} says nothing of the capacity, as ${why}` }];
    if (!replicas) return refuse('the replicas were not read. Give --replicas-column or --replicas-query');
    const observations = observe(trace, replicas, signal, leadMs);
    if (observations.length < FEWEST_OBSERVATIONS) {
      return refuse(`it is known at only ${plural(observations.length, 'usable step')}`);
    }
    const result = from(observations, terms.latencyGoal);
    return 'refused' in result ? refuse(result.refused) : [result];
  }

  return [
    ...estimate('utilisation', utilization, observeSteady, fromUtilization),
    ...estimate('latency', latency, observeAll, fromLatency),
  ];
}
