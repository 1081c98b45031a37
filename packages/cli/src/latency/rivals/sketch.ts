import { MINUTE_MS, SECOND_MS } from '@prescale/core';
import { createRandom } from '@prescale/core/simulate';
import type { Point } from '../../compare/curve.js';
import { RecentMax } from '../../compare/peers/recent-max.js';
import type { Arena } from '../world/arena.js';

/** Chooses a count from the requests that were running or waiting in step `t`, which are NaN in a gap. */
export type OnConcurrency = (concurrency: number, current: number, ready: number, t: number) => number;

/** Guesses at what a scaler would cost and miss. */
export type Sketch = (scaler: OnConcurrency) => Point;

/**
 * A stand-in for the world that is a thousand times as quick: it looks each step up in the load test, and queues what
 * is beyond it. It only picks the settings that are worth playing, and none of its figures is ever shown.
 */
export function createSketch({ setup, test, load, mix, playedFrom, scoredFrom, initialReplicas }: Arena): Sketch {
  const { trace, leadMs, patienceMs = MINUTE_MS } = setup;
  const { values, stepMs, outputTokens } = trace;
  const top = test.levels.length - 1;
  const fullRate = test.levels[top]!.arrived;
  const missedAt = Float64Array.from(test.levels, ({ missed }) => missed);
  const heldAt = Float64Array.from(test.levels, ({ running, waiting }) => running + waiting);
  // For the same work, longer answers keep more requests running.
  const crowding = load.map((work, t) => (values[t]! * outputTokens[t]!) / (work * mix.outputTokens) || 1);
  // Few requests make a jumpy metric, which keeps a scaler with a scale-down window higher.
  const random = createRandom(1);
  const jitter = values.map((rate) =>
    Math.max(0, 1 + random.normal() / Math.sqrt(1 + ((rate || 0) * stepMs) / SECOND_MS)),
  );
  const between = (table: Float64Array, place: number): number => {
    const below = Math.min(top - 1, Math.floor(place));
    return table[below]! + (place - below) * (table[below + 1]! - table[below]!);
  };

  return (scaler) => {
    // What is ready is the least that was ordered over the lead.
    const negated = new RecentMax(Math.ceil(leadMs / stepMs) + 1);
    let [current, queued, billed, arrived, missed] = [initialReplicas, 0, 0, 0, 0];
    for (let t = playedFrom; t < values.length; t++) {
      const [ready, work] = [0 - negated.push(0 - current), load[t]! || 0];
      const [capacity, before] = [ready * fullRate, queued];
      queued = Math.min(Math.max(0, queued + work - capacity), (work * patienceMs) / stepMs);
      const place = work + before >= capacity ? top : (top * (work + before)) / capacity;
      const waiting = ((before + queued) * stepMs) / SECOND_MS / 2;
      if (t >= scoredFrom) {
        const rate = values[t]! || 0;
        billed += current;
        arrived += rate;
        missed += rate * (queued > 0 ? 1 : between(missedAt, place));
      }
      const concurrency = ready * between(heldAt, place) * crowding[t]! * jitter[t]! + waiting;
      current = scaler(Number.isNaN(load[t]) ? NaN : concurrency, current, ready, t);
    }
    return { replicas: billed / (values.length - scoredFrom), unserved: missed / arrived || 0 };
  };
}
