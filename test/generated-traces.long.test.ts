import { auto, lastValue } from '@prescale/predictors';
import { simulate, createRandom } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';

const DAY = 1440;
const SEEDS = [1, 2];

const smoothDaily = (t) => 100 * (1 + 0.5 * Math.sin((2 * Math.PI * t) / DAY));
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Runs the default policy on a value a minute, with relative normal noise. */
async function run({ days, demandAt, noise, seed, ...options }) {
  const random = createRandom(seed);
  const values = range(0, days * DAY).map((t) => demandAt(t) * (1 + noise * random.normal()));
  const trace = { start: Date.parse('2026-01-05T00:00Z'), stepMs: 60_000, values };
  const { prescale } = await simulate({
    trace,
    capacityPerReplica: 7,
    predictor: auto(),
    maxReplicas: 200,
    ...options,
  });
  return { values, ...prescale };
}

describe.each(SEEDS)('with default settings, on generated demand (seed %i)', (seed) => {
  it('forecasts smooth daily demand ten minutes ahead to within 10%', async () => {
    const { values, forecast } = await run({ days: 4, demandAt: smoothDaily, noise: 0.03, seed });
    const close = range(0, values.length - 10).map((t) => +(Math.abs(forecast[t] / values[t + 10] - 1) <= 0.1));
    expect(mean(close)).toBeGreaterThanOrEqual(0.95);
  });

  it('flags ten unannounced spikes within three minutes, with at most one false alarm a day', async () => {
    const random = createRandom(100 + seed);
    const spikes = range(0, 10)
      .map((k) => ({ times: 1.5 + (2.5 * k) / 9, order: random.uniform() }))
      .sort((a, b) => a.order - b.order)
      .map(({ times }, k) => ({ times, start: 300 + 560 * k + Math.floor(200 * random.uniform()) }));
    const spikeAt = (t) => spikes.find(({ start }) => t >= start && t < start + 30);
    const days = 4;
    const { burst } = await run({
      days,
      demandAt: (t) => smoothDaily(t) * (spikeAt(t)?.times ?? 1),
      noise: 0.05,
      seed,
    });

    expect(spikes.filter(({ start }) => !burst.subarray(start, start + 3).includes(1))).toEqual([]);
    const falseAlarms = range(1, burst.length).filter((t) => burst[t] && !burst[t - 1] && !spikeAt(t));
    expect(falseAlarms.length).toBeLessThanOrEqual(days);
  });

  it('serves a daily spike in full with a 35-minute lead, at a utilisation above 58%', async () => {
    const demandAt = (t) => smoothDaily(t - 480) * (t % DAY >= 360 && t % DAY < 405 ? 3 : 1);
    const { score } = await run({ days: 7, demandAt, noise: 0.05, seed, lead: '35m', warmup: '3d' });
    expect(score.unserved).toBe(0);
    expect(score.utilization).toBeGreaterThan(0.58);
  });

  // The middle one needs 20.0 replicas, so that every wobble of the forecast crosses a whole number.
  it.each([21, 98, 500])('changes direction at most once an hour on a steady %i', async (level) => {
    const { desired } = await run({ days: 3, demandAt: () => level, noise: 0.05, seed });
    const moves = range(1, desired.length)
      .map((t) => Math.sign(desired[t] - desired[t - 1]))
      .filter(Boolean);
    const turns = moves.filter((move, i) => i > 0 && move !== moves[i - 1]).length;
    expect(turns / (desired.length / 60)).toBeLessThanOrEqual(1);
  });

  const walk = (seed) => {
    const random = createRandom(seed);
    let level = 100;
    const levels = range(0, DAY).map(() => (level *= 1 + 0.01 * random.normal()));
    return (t) => levels[t];
  };
  it.each([
    ['smooth daily demand', smoothDaily, 0.03],
    ['noisy steady demand', () => 100, 0.2],
    ['demand that steps', (t) => 100 + 60 * (Math.floor(t / 200) % 3), 0.05],
    ['demand that wanders', walk(seed + 50), 0.03],
  ])('is no worse than the last value in its first day, on %s', async (_, demandAt, noise) => {
    const errorOf = async (predictor) => {
      const { values, forecast } = await run({ days: 1, demandAt, noise, seed, predictor });
      return (until) => mean(range(0, until).map((t) => Math.abs(forecast[t] - values[t + 10])));
    };
    const [ours, last] = [await errorOf(auto()), await errorOf(lastValue())];
    expect(ours(DAY - 10)).toBeLessThanOrEqual(last(DAY - 10));
  });
});
