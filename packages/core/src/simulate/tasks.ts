import { SECOND_MS } from '../time/duration.js';
import type { Random } from './random.js';
import type { Trace } from './trace.js';

/** One piece of work in a queue. */
export interface QueueTask {
  /** In epoch milliseconds. */
  readonly arrivesAt: number;
  /** How long it runs once started, in milliseconds. */
  readonly durationMs: number;
}

/**
 * Poisson arrivals at the trace's rate a second, oldest first; none arrive in a gap. Durations are log-normal with the
 * mean `meanMs`, and a standard deviation of `spread` times that.
 */
export function drawTasks(
  { start, stepMs, values }: Trace,
  meanMs: number,
  spread: number,
  random: Random,
): QueueTask[] {
  const sigma = Math.sqrt(Math.log1p(spread ** 2));
  const tasks: QueueTask[] = [];
  for (let step = 0; step < values.length; step++) {
    const perMs = values[step]! / SECOND_MS;
    if (!(perMs > 0)) continue;
    const gapMs = (): number => -Math.log(1 - random.uniform()) / perMs;
    for (let offsetMs = gapMs(); offsetMs < stepMs; offsetMs += gapMs()) {
      const durationMs = meanMs * Math.exp(sigma * random.normal() - sigma ** 2 / 2);
      tasks.push({ arrivesAt: start + step * stepMs + offsetMs, durationMs });
    }
  }
  return tasks;
}
