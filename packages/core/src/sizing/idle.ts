import { forecastAt } from '../frame/demand-forecast.js';
import type { Frame } from '../frame/frame.js';
import { atLeast, keeping, type Plan } from '../frame/plan.js';
import { LONGEST_START_MS } from '../lead/starts.js';
import type { Sizing } from '../options/sizing-options.js';

/** A median under this share of one replica is the forecast's own noise, not work to wake for. */
const EXPECTED_WORK = 0.05;

export type Idleness = {
  /** For how long there has been no work. */
  readonly idleMs: number;
  /** For how long the replicas have been starting with none ready. */
  readonly wakingMs?: number;
  /** How long that took the last time. */
  readonly wokeInMs?: number;
};

/** Idle time counts only while a zero is believed, and once a woken workload has a replica that could have served. */
export function watchIdleness(before: Idleness, watchedMs: number, { demands, capacity }: Frame): Idleness {
  const { requested = 0, ready, readyIsAssumed, shortfall } = capacity ?? {};
  // A pod that waits for its node is on its way. What a provider has refused is not.
  const isWaking =
    requested > 0 && ready === 0 && !readyIsAssumed && (!shortfall || shortfall.reason === 'unschedulable');
  const wakingMs = isWaking ? (before.wakingMs ?? 0) + watchedMs : capacity ? undefined : before.wakingMs;
  const wokeInMs = ready! > 0 && before.wakingMs! < LONGEST_START_MS ? before.wakingMs : before.wokeInMs;
  const all = Object.values(demands);
  if (wakingMs! < LONGEST_START_MS || all.some(({ value = 0 }) => value > 0)) return { idleMs: 0, wakingMs, wokeInMs };
  const isDoubted = all.some(({ value, doubt }) => value === undefined || doubt);
  return { idleMs: before.idleMs + (isDoubted ? 0 : watchedMs), wakingMs, wokeInMs };
}

/** For a minimum of 0: one replica for any work or shortly after it, and none once idle, unless work is expected. */
export function allowZero(plan: Plan, idleness: Idleness, frame: Frame, sizing: Sizing): Plan {
  const { idleMs, wakingMs, wokeInMs = 0 } = idleness;
  const idleAfterMs = sizing.idleAfterMs ?? 2 * Math.max(sizing.leadMs, wokeInMs);
  if (Object.values(frame.demands).some(({ value = 0 }) => value > 0)) return atLeast(plan, 1, 'demand');
  // The scaler then waits for `releaseAfter`, which makes `idleAfter` in all. Found at zero, it is idle already.
  const isRecent = idleMs <= idleAfterMs - (frame.settings ?? sizing).releaseAfterMs && frame.capacity?.requested !== 0;
  if (isRecent || wakingMs! < LONGEST_START_MS) return keeping(plan, 1);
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
