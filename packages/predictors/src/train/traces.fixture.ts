import { createRandom } from '@prescale/core/simulate';

/** Demand that wanders, with 2% noise, and a side signal in another unit that shows it ten minutes early. */
export function leadingTrace(days: number, seed = 1) {
  const random = createRandom(seed);
  const length = days * 1440;
  let drift = 0;
  const levels = Array.from(
    { length: length + 10 },
    () => 100 * Math.exp((drift = 0.99 * drift + 0.03 * random.normal())),
  );
  const noisy = (level: number) => level * (1 + 0.02 * random.normal());
  return {
    start: Date.UTC(2025, 0, 1),
    stepMs: 60_000,
    values: levels.slice(0, length).map(noisy),
    sides: { logins: levels.slice(10).map((level) => noisy(level / 20)) },
  };
}
