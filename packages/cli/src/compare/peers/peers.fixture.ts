import { DAY_MS, MINUTE_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import { createRandom } from '@prescale/core/simulate';
import { frontier } from '../curve.js';
import type { Scaler, Terms } from '../scaler.js';
import { createScorer } from '../scorer.js';

/** A Monday. */
export const START = Date.UTC(2025, 0, 6);

type Changes = Partial<Omit<Terms, 'setup'> & Omit<FleetSetup, 'trace'> & { start: number; stepMs: number }>;

/** By default a replica serves 1 and takes 10 minutes to start, and a step is a minute. */
export function termsOf(values: ArrayLike<number>, changes: Changes = {}): Terms {
  const { start = START, stepMs = MINUTE_MS, capacityPerReplica = 1, leadMs = 10 * MINUTE_MS, warmupMs = 0 } = changes;
  const { minReplicas = 1, maxReplicas = 10_000, timezone = 'UTC' } = changes;
  const setup = { trace: { start, stepMs, values }, capacityPerReplica, leadMs, warmupMs };
  const hpa = { averageValue: 0.7 * capacityPerReplica, minReplicas: Math.max(1, minReplicas), maxReplicas };
  const period = { from: Math.round(setup.warmupMs / setup.trace.stepMs), to: setup.trace.values.length };
  return {
    setup,
    period,
    seenTo: changes.seenTo ?? (period.from + period.to) >> 1,
    hpa,
    minReplicas,
    maxReplicas,
    timezone,
  };
}

/** A daily wave, with a jump each morning and 10% noise. */
export function dailyDemand(days: number, stepMs = MINUTE_MS): Float64Array {
  const random = createRandom(1);
  return Float64Array.from({ length: (days * DAY_MS) / stepMs }, (_, t) => {
    const hour = (((t * stepMs) / DAY_MS) % 1) * 24;
    return (30 + 20 * Math.sin(hour / 3.82) + (hour >= 9 && hour < 11 ? 40 : 0)) * (1 + 0.1 * random.normal());
  });
}

/** Every attempt, each with counts of its own. */
export const attemptsOf = (peer: Scaler, terms: Terms) =>
  Array.from(peer.attempts(terms), ({ settings, desired }) => ({ settings, desired: desired.slice() }));

/** A peer's best points after the warm-up, cheapest first. */
export function curveOf(peer: Scaler, terms: Terms) {
  const score = createScorer(terms.setup, terms.period);
  const points = Array.from(peer.attempts(terms), ({ settings, desired }) => ({ ...score(desired), settings }));
  return frontier(points, (point) => point);
}
