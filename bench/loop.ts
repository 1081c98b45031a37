import { createAutoscaler, type Duration, type Frame, MINUTE_MS, type Predictor, systemClock } from '@prescale/core';
import type { MetricSource } from '@prescale/core';
import { PaperFleet, fleetBackend } from '@prescale/core/internal';
import { DEMAND, HISTORY, SIZING } from './demand.js';

/** Makes a live loop with 28 days behind it. Each call of the function returned is one tick, a minute after the last. */
export function createTicker(predictor: Predictor, lead: Duration, goal?: string): () => Promise<Frame> {
  let step = HISTORY;
  // Made beforehand: how long a source blocks is that source's own matter.
  const samples = Array.from({ length: HISTORY }, (_, t) => ({ time: t * MINUTE_MS, value: DEMAND[t]! }));
  const demand: MetricSource = {
    kind: 'arrivals',
    read: async ({ now }) => ({ time: now, value: DEMAND[step]! }),
    history: async () => samples,
  };
  // The system's timers and pauses, with only the reading of the time moved on.
  const clock = { ...systemClock, now: () => step * MINUTE_MS };
  const backend = fleetBackend(new PaperFleet(10 * MINUTE_MS, 15));
  const loop = createAutoscaler({ ...SIZING, demand, capacityPerReplica: 10, predictor, lead, goal, backend, clock });

  return async () => {
    const frame = await loop.tick();
    step++;
    // A loop that has fallen back does less work, and its time would mislead.
    const problem = frame.errors[0]?.message ?? frame.forecasts.demand?.fallback;
    if (problem) throw new Error(`The loop did not forecast with ${predictor.name}: ${problem}`);
    return frame;
  };
}
