import type { Notice } from '../contracts/context.js';
import type { Burst, Stage } from '../frame/frame.js';
import { wired } from '../frame/wiring.js';
import { type BurstWatch, CALM, watchForBurst } from '../sizing/burst-watch.js';
import { stage } from './stage.js';

/**
 * Adds `bursts` to the frame: the demands that are far above what was forecast for this moment, by the measure of
 * that forecast's own spread. `size` then follows the observed demand, and `graduate` allows the higher rate.
 *
 * A burst begins after two minutes at 20% above the median, and twice as far above it as the 0.95 quantile. It ends
 * back under that quantile.
 */
export function detectBursts(): Stage {
  const operator = stage<Record<string, BurstWatch>>('prescale/detect-bursts', {}, (previous, frame) => {
    const state: Record<string, BurstWatch> = {};
    const bursts: Record<string, Burst> = {};
    const notices: Notice[] = [];
    for (const [name, demand] of Object.entries(frame.demands)) {
      const before = previous[name] ?? CALM;
      const watch = (state[name] = watchForBurst(before, demand, frame.forecasts[name]?.expected, frame));
      if (watch.burst) bursts[name] = watch.burst;
      if (!watch.burst !== !before.burst) notices.push(announce(name, watch.burst));
    }
    return { state, frame: { ...frame, bursts }, notices };
  });
  return wired({ name: 'detectBursts' }, operator);
}

function announce(demand: string, burst: Burst | undefined): Notice {
  const data = { demand, observed: burst?.demand };
  return burst
    ? { level: 'warning', code: 'burst-started', message: `Burst: ${demand} is far above its forecast`, data }
    : { level: 'info', code: 'burst-ended', message: `The burst of ${demand} is over`, data };
}
