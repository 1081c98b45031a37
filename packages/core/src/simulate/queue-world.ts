import type { Backend } from '../contracts/backend.js';
import type { MetricSource, SignalKind } from '../contracts/source.js';
import type { DemandOptions } from '../options/demand-options.js';
import { type Duration, parseDuration, SECOND_MS } from '../time/duration.js';
import type { World } from './drive.js';
import type { QueueRecorder } from './queue-run.js';

/** What can be measured of the simulated queue. Each source knows only the past. */
export interface QueueSources {
  /** Tasks a second, averaged over `window`. */
  readonly arrivals: (window: Duration) => MetricSource;
  /** Tasks that are waiting. */
  readonly backlog: MetricSource;
  /** Tasks that are running. */
  readonly running: MetricSource;
  /** Tasks that are running or waiting. */
  readonly concurrency: MetricSource;
}

/** A queue, where work waits for a worker and is never dropped. */
export function queueWorld(
  recorder: QueueRecorder,
  demands: (sources: QueueSources) => Record<string, DemandOptions>,
): World {
  const { workers, setup } = recorder;
  const backend: Backend = {
    observe() {
      const { requested, ready } = workers;
      return Promise.resolve({ requested, desired: requested, ready, starting: requested - ready });
    },
    scaleTo(count) {
      workers.scaleTo(count);
      return Promise.resolve({ accepted: workers.requested });
    },
  };
  return {
    trace: setup.trace,
    plugins: { demands: demands(queueSources(recorder)), backend },
    before: (now) => recorder.advanceTo(now),
    after: (_, step) => recorder.record(step),
  };
}

function queueSources({ workers, setup: { tasks } }: QueueRecorder): QueueSources {
  const source = (kind: SignalKind, valueAt: (now: number) => number): MetricSource => ({
    kind,
    read: ({ now }) => Promise.resolve({ time: now, value: valueAt(now) }),
  });
  return {
    arrivals(window) {
      const windowMs = parseDuration(window);
      let expired = 0;
      return source('arrivals', (now) => {
        while (expired < workers.arrived && tasks[expired]!.arrivesAt <= now - windowMs) expired++;
        return (workers.arrived - expired) / (windowMs / SECOND_MS);
      });
    },
    backlog: source('backlog', () => workers.waiting),
    running: source('concurrency', () => workers.running),
    concurrency: source('concurrency', () => workers.running + workers.waiting),
  };
}
