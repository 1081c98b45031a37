import { forecastAt } from '../frame/demand-forecast.js';
import type { Frame } from '../frame/frame.js';
import { atLeast, type Plan } from '../frame/plan.js';
import type { Sizing } from '../options/sizing-options.js';

/** A median under this share of one replica is the forecast's own noise, not work to wake for. */
const EXPECTED_WORK = 0.05;

/** How long every demand has been seen to be zero, given how long it had been and the time since. */
export function idleTime(idleMs: number, watchedMs: number, { demands }: Frame): number {
  const values = Object.values(demands).map(({ value }) => value);
  if (values.some((value) => value !== undefined && value > 0)) return 0;
  return values.includes(undefined) ? idleMs : idleMs + watchedMs;
}

/** For a minimum of 0: one replica for any work or shortly after it, and none once idle, unless work is expected. */
export function allowZero(plan: Plan, idleMs: number, frame: Frame, sizing: Sizing): Plan {
  if (Object.values(frame.demands).some(({ value = 0 }) => value > 0)) return atLeast(plan, 1, 'demand');
  // The scaler then waits for `releaseAfter`, which makes `idleAfter` in all. Found at zero, it is idle already.
  if (idleMs <= sizing.idleAfterMs - sizing.releaseAfterMs && frame.capacity?.requested !== 0) {
    return { ...plan, points: plan.points.map((point) => ({ ...point, keep: Math.max(point.keep, 1) })) };
  }
  const expectsWork = (aheadMs: number): boolean =>
    Object.entries(frame.forecasts).some(
      ([name, forecast]) =>
        forecastAt(forecast, aheadMs, 0.5) >= EXPECTED_WORK * (frame.demands[name]?.capacityPerReplica ?? Infinity),
    );
  const points = plan.points.map((point) =>
    expectsWork(point.aheadMs) ? point : { ...point, order: 0, keep: 0, reason: 'idle' },
  );
  return { ...plan, points };
}
