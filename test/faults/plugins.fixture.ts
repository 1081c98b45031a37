import { PaperFleet } from '@prescale/core/internal';

export const MINUTE = 60_000;
const never = () => new Promise(() => {});

/**
 * A source, a backend, a store and a predictor that do as `world.tick` says. The fleet goes by `world.minute`, the true
 * time, which no jump of the clock moves. `world.struck` gathers the parts whose fault has been met.
 */
export function createPlugins({ PrescaleError }, world, replicas: number) {
  const fleet = new PaperFleet(5 * MINUTE, replicas);
  const files = new Map();
  const fail = (code = 'unavailable') => {
    throw new PrescaleError(code, 'injected');
  };
  const common = { throws: () => fail(), hangs: never, 'rate-limited': () => fail('rate-limited') };
  const act = (part, faults, healthy) => {
    const fault = world.tick[part];
    if (fault) world.struck.add(part);
    return ({ ...common, ...faults }[fault] ?? healthy)();
  };

  const demand = {
    kind: 'arrivals',
    async read({ now }) {
      // Each would lower the count if it were believed.
      const sample =
        (value, time = now) =>
        () => ({ time, value });
      const stale = { late: sample(0, now - 10 * MINUTE), future: sample(0, now + 10 * MINUTE) };
      const nonsense = {
        NaN: sample(NaN),
        Infinity: sample(Infinity),
        negative: sample(-5),
        text: sample('0'),
        null: () => null,
      };
      const lacking = {
        empty: () => ({ missing: 'no series' }),
        partial: () => ({ ...sample(0)(), partial: 'injected' }),
      };
      return act('source', { ...lacking, ...stale, ...nonsense }, sample(world.tick.need));
    },
  };

  const backend = {
    async observe() {
      const [{ requested }, ready] = [fleet, fleet.readyAt(world.minute * MINUTE)];
      const capacity = { requested, desired: requested, ready, starting: requested - ready };
      return act('read', { nonsense: () => ({ ...capacity, requested: -1 }) }, () => capacity);
    },
    async scaleTo(count) {
      world.writes.push({ from: fleet.requested, to: count });
      const apply = (accepted) => (fleet.scaleTo(accepted, world.minute * MINUTE), { accepted });
      const faults = {
        refused: () => fail('conflict'),
        'half-applied': () => (apply(Math.round((fleet.requested + count) / 2)), fail()),
        'answer-lost': () => (apply(count), fail('timeout')),
      };
      return act('write', faults, () => apply(count));
    },
  };

  const store = {
    load: async (key) => act('store', { damages: () => files.get(key) }, () => files.get(key)),
    save: async (key, bytes) =>
      act('store', { damages: () => files.set(key, bytes.slice(0, -3)) }, () => files.set(key, bytes)),
  };

  const predictor = {
    name: 'faulty',
    create: ({ horizonsMs, quantiles }) => ({
      *learn() {
        // The loop pauses between slices, and the world's clock then never comes back.
        world.isStuck = world.tick.predictor === 'hangs';
        if (world.isStuck) yield;
      },
      forecast(history) {
        const all = (value) => () => ({ values: horizonsMs.map(() => quantiles.map(() => value)) });
        const value = history.at(history.last);
        const healthy = Number.isNaN(value) ? () => ({ warmingUp: 'no value' }) : all(value);
        return act('predictor', { NaN: all(NaN), absurd: all(world.minute % 2 ? 1e30 : 0) }, healthy);
      },
    }),
  };
  return {
    fleet,
    plugins: { demand, backend, store, predictor },
    pause: () => (world.isStuck ? never() : Promise.resolve()),
  };
}
