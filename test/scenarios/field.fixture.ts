import { createAutoscaler, lastValue } from '@prescale/core';
import { PaperFleet, fleetBackend } from '@prescale/core/internal';
import { createVirtualClock } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';

export const [SECOND, MINUTE, DAY] = [1000, 60_000, 86_400_000];
export const START = Date.UTC(2026, 2, 2);

/** After a change, a quantile above the median is headroom, and some scenarios count on there being none. */
export const NO_HEADROOM = { predictor: lastValue(), quantile: 0.5, releaseQuantile: 0.5 };

/** A source that reads `valueAt(minutes since the start)`. */
export function signal(valueAt, kind = 'arrivals') {
  return { kind, read: async ({ now }) => ({ time: now, value: valueAt((now - START) / MINUTE, now) }) };
}

/** The same, with so many days of it as history. */
export function signalWithPast(days, valueAtTime) {
  const history = async ({ to }) =>
    Array.from({ length: days * 1440 }, (_, i) => to - (days * 1440 - 1 - i) * MINUTE).map((time) => ({
      time,
      value: valueAtTime(time),
    }));
  return { ...signal((_, now) => valueAtTime(now)), history };
}

/**
 * The common setting of the scenarios: a replica serves 10 at its target, the limits are 1 and 50, a decision comes every
 * 30 s, a replica takes five minutes, and the predictor is the default one. `step` is called after each decision.
 */
export function field({ replicas = 1, start = START, step = () => {}, ...options }) {
  const clock = createVirtualClock(start);
  const fleet = new PaperFleet(5 * MINUTE, replicas);
  const loop = createAutoscaler({
    ...(!options.demands && { capacityPerReplica: 10 / 0.7 }),
    ...{ maxReplicas: 50, interval: '30s', lead: '5m', predictor: auto() },
    ...{ backend: fleetBackend(fleet), clock, ...options },
  });
  const [events, frames] = [[], []];
  loop.events$.subscribe((event) => events.push(event));

  /** Gives the count chosen at each decision. */
  async function run(minutes) {
    const counts = [];
    while (counts.length < 2 * minutes) {
      frames.push(await loop.tick());
      counts.push(frames.at(-1).decision?.desired);
      await step(frames.length);
      clock.set(clock.now() + 30 * SECOND);
    }
    return counts;
  }
  const said = (code) => events.filter((event) => event.code === code);
  return { loop, clock, fleet, frames, run, said, last: () => frames.at(-1), ready: () => fleet.readyAt(clock.now()) };
}

/** The counts with their repeats left out. */
export const moves = (counts) => counts.filter((count, i) => count !== counts[i - 1]);
