import { createRandom } from '@prescale/core/simulate';

export const START = Date.UTC(2026, 0, 5);
export const STEP_MS = 600_000;
export const STEPS_A_DAY = 144;

/** A daily wave with a morning spike and some noise, which a model forecasts far better than the last value does. */
export function dailyDemand(seed, days) {
  const { normal } = createRandom(seed);
  return Array.from({ length: days * STEPS_A_DAY }, (_, step) => {
    const hour = ((step % STEPS_A_DAY) * 24) / STEPS_A_DAY;
    const level = 100 + 60 * Math.sin((hour / 12) * Math.PI) + (hour >= 6 && hour < 7 ? 150 : 0);
    return level * (1 + 0.03 * normal());
  });
}
