import { SECOND_MS } from '../time/duration.js';
import { HPA_SYNC_MS, HpaController } from '../hpa/hpa-controller.js';
import { type QueueSetup, QueueRecorder, type QueueRun } from './queue-run.js';

/** An autoscaler on the length of a queue, as KEDA sets one up: an HPA, and a way to and from zero. */
export interface QueueLengthSpec {
  /** The tasks for each worker that it aims at. */
  readonly target: number;
  /** Whether running tasks count towards the length, as well as waiting ones. */
  readonly countsRunning: boolean;
  /** The HPA's scale-down window, in milliseconds. The last worker goes once the length has been zero for as long. */
  readonly windowMs: number;
}

/**
 * Runs a queue-length autoscaler on a queue. It sees the true length at once, and syncs every 15 s. What the fleet
 * cannot remove yet is asked for again at each sync.
 */
export function simulateQueueLength(setup: QueueSetup, { target, countsRunning, windowMs }: QueueLengthSpec): QueueRun {
  const { trace, minReplicas, maxReplicas } = setup;
  const controller = new HpaController({
    averageValue: target,
    minReplicas: Math.max(1, minReplicas),
    maxReplicas,
    behavior: { scaleDown: { stabilizationWindowSeconds: windowMs / SECOND_MS } },
  });
  const recorder = new QueueRecorder(setup);
  const { workers } = recorder;
  let [desired, activeAt, syncAt] = [minReplicas, -Infinity, trace.start];

  function syncUntil(time: number): void {
    for (; syncAt <= time; syncAt += HPA_SYNC_MS) {
      recorder.advanceTo(syncAt);
      const length = workers.waiting + (countsRunning ? workers.running : 0);
      if (length > 0) activeAt = syncAt;
      const isIdle = minReplicas === 0 && syncAt - activeAt > windowMs;
      desired = isIdle ? 0 : controller.sync(syncAt, Math.max(1, desired), length);
      workers.scaleTo(desired);
    }
  }

  for (let step = 0; step < trace.values.length; step++) {
    const time = trace.start + step * trace.stepMs;
    syncUntil(time);
    recorder.advanceTo(time);
    recorder.record(step);
  }
  syncUntil(trace.start + trace.values.length * trace.stepMs - 1);
  return recorder.finish();
}
