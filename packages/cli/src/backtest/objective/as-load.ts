import type { ServingHpa } from '../../latency/hpa/serving-hpa.js';
import type { Arena } from '../../latency/world/arena.js';
import type { Load } from '../task.js';

/** The most of a replica's capacity that a target can stand for. One on a queue has no such share of its own. */
const HIGHEST_SHARE = 1.5;

/** A workload with an objective, as a demand on the capacity that its load test found. `scored` are today's counts. */
export function asLoad({ setup, scoredFrom, test, load }: Arena, hpa: ServingHpa, scored: Int32Array): Load {
  const { start, stepMs, sides } = setup.trace;
  const capacityPerReplica = test.limit.arrived;
  const { share, name, value } = hpa.targets
    .map(({ signal, value, name = signal.words }) => ({ share: value / signal.totalOf(test.limit), name, value }))
    .reduce((first, other) => (other.share < first.share ? other : first));
  const { minReplicas, maxReplicas, behavior } = hpa;
  const averageValue = Math.min(HIGHEST_SHARE, share || 1) * capacityPerReplica;
  const { leadMs, warmupMs } = setup;
  return {
    setup: { trace: { start, stepMs, values: load, sides }, capacityPerReplica, leadMs, warmupMs },
    kind: 'arrivals',
    hpa: { spec: { averageValue, minReplicas, maxReplicas, behavior }, metric: { name, field: 'averageValue', value } },
    today: Int32Array.from(load, (_, t) => scored[Math.max(0, t - scoredFrom)]!),
  };
}
