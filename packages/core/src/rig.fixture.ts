import { createAutoscaler } from './index.js';
import { PaperFleet, fleetBackend } from './internal/index.js';
import { createVirtualClock } from './testing/index.js';

export const MINUTE = 60_000;
export const START = Date.UTC(2026, 0, 5);

/** A source that answers with `value`: a number, `undefined` for missing, an error to throw, or a function of time. */
export function fakeSource(value, kind = 'arrivals') {
  const source = {
    kind,
    value,
    async read({ now }) {
      const answer = typeof source.value === 'function' ? source.value(now) : source.value;
      if (answer instanceof Error) throw answer;
      return answer === undefined ? { missing: 'no series' } : { time: now, value: answer };
    },
  };
  return source;
}

export function memoryStore(files = new Map()) {
  return { files, load: async (key) => files.get(key), save: async (key, bytes) => void files.set(key, bytes) };
}

/** A plugin method that never answers, and keeps the signal of each call. */
export function hanging() {
  const signals = [];
  return Object.assign((...args) => new Promise(() => signals.push(args.at(-1).signal)), { signals });
}

/** A predictor whose every quantile is `foresee(time)`. */
export function foreseeing(foresee, model = {}) {
  return {
    name: 'seer',
    create: ({ horizonsMs, quantiles, stepMs }) => ({
      learn: () => [],
      forecast: ({ last }) => ({ values: horizonsMs.map((ms) => quantiles.map(() => foresee(last * stepMs + ms))) }),
      ...model,
    }),
  };
}

/** An autoscaler on a virtual clock and a model fleet. By default one replica serves 10, with no headroom. */
export function rig({ replicas = 1, value = 10, start = START, ...options } = {}) {
  const clock = createVirtualClock(start);
  const fleet = new PaperFleet(10 * MINUTE, replicas);
  const backend = options.backend ?? fleetBackend(fleet);
  const source = options.demand ?? fakeSource(value);
  const single = options.demands ? {} : { demand: source, capacityPerReplica: 10 };
  const loop = createAutoscaler({ ...single, targetUtilization: 1, maxReplicas: 500, backend, clock, ...options });
  const [events, frames] = [[], []];
  loop.events$.subscribe((event) => events.push(event));
  loop.frames$.subscribe((frame) => frames.push(frame));

  /** Ticks `count` times, `everyMs` apart, and gives the fleet's count after each. */
  async function ticks(count, everyMs = MINUTE) {
    const counts = [];
    while (counts.length < count) {
      await loop.tick();
      counts.push(fleet.requested);
      clock.set(clock.now() + everyMs);
    }
    return counts;
  }
  const said = (code) => events.filter((event) => event.code === code);
  return { loop, clock, fleet, backend, source, events, frames, ticks, said, last: () => frames.at(-1) };
}

export const repeat = (value, times) => Array(times).fill(value);
