import { MINUTE_MS } from '../time/duration.js';
import { type QueueLengthSpec, simulateQueueLength } from './queue-length.js';
import type { QueueSetup, QueueScore, QueueWaits } from './queue-run.js';

/** One setting of the queue-length autoscaler, and how it did. */
export interface QueueTrial {
  /** The setting, for `simulateQueueLength`. */
  readonly spec: QueueLengthSpec;
  /** What it cost, and how long tasks waited. */
  readonly score: QueueScore;
}

/** Targets for each slot. With running tasks counted, a target under 1 keeps spare workers. */
const TARGETS = [
  { countsRunning: true, targets: [0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1, 1.1, 1.25, 1.5] },
  { countsRunning: false, targets: [0.05, 0.1, 0.25, 0.5, 1] },
];
/** An hour is the most that Kubernetes allows. */
const WINDOWS_MS = [0, 2, 5, 10, 20, 30, 60].map((minutes) => minutes * MINUTE_MS);

/**
 * Tries the queue-length autoscaler with each of 140 settings. Cheapest first. It blocks while it runs.
 *
 * Those are 15 targets on running plus waiting tasks and 5 on waiting ones alone, each with 7 scale-down windows from
 * none to an hour.
 */
export function tuneQueueLength(setup: QueueSetup): QueueTrial[] {
  const specs = TARGETS.flatMap(({ countsRunning, targets }) =>
    targets.flatMap((target) =>
      WINDOWS_MS.map((windowMs) => ({ target: target * setup.slots, countsRunning, windowMs })),
    ),
  );
  return specs
    .map((spec) => ({ spec, score: simulateQueueLength(setup, spec).score }))
    .sort((a, b) => a.score.workerHours - b.score.workerHours);
}

/**
 * The shortest wait that the trials reach for at most `workerHours`, in milliseconds, or `Infinity` if all cost more.
 * A straight line between any two trials counts as reached, so that a cost between two settings is not left unspent.
 */
export function shortestWaitFor(trials: readonly QueueTrial[], workerHours: number, of: keyof QueueWaits): number {
  const points = trials.map(({ score }) => ({ cost: score.workerHours, wait: score.waits[of] }));
  const dearer = points.filter(({ cost }) => cost > workerHours);
  let shortest = Infinity;
  for (const { cost, wait } of points.filter((point) => point.cost <= workerHours)) {
    const mixed = dearer.map((other) => wait + ((other.wait - wait) * (workerHours - cost)) / (other.cost - cost));
    shortest = Math.min(shortest, wait, ...mixed);
  }
  return shortest;
}
