import type { Dice } from './dice.js';
import { generateIntensity } from './intensity.js';

/** Made-up demand at a step of some minutes, with NaN in gaps. It owes nothing to any recorded trace. */
export function generateSeries(dice: Dice, stepMinutes: number, steps: number, keepsHours: boolean): Float32Array {
  const intensity = generateIntensity(dice, steps * stepMinutes, keepsHours);
  const kind = dice.chance(0.68) ? requests : dice.pick([sessions, jobs]);
  const minutes = kind(dice, intensity);

  // A step is a total over its minutes, or a reading of a gauge or of a rate over a window.
  const window = dice.chance(0.75) ? stepMinutes : dice.pick([1, 2, 5]);
  const series = Float32Array.from({ length: steps }, (_, step) => {
    const end = (step + 1) * stepMinutes;
    return (
      minutes.subarray(Math.max(0, end - window), end).reduce((sum, value) => sum + value, 0) / Math.min(end, window)
    );
  });
  for (let gaps = dice.chance(0.2) ? dice.whole(1, 6) : 0; gaps > 0; gaps--) {
    const from = dice.whole(0, steps);
    series.fill(NaN, from, from + Math.ceil(dice.logBetween(1, 1000) / stepMinutes));
  }
  return series;
}

/** Independent arrivals, from one every few minutes to so many that counting adds no noise. */
function requests(dice: Dice, intensity: Float64Array): Float64Array {
  const rate = dice.chance(0.55) ? dice.logBetween(0.5, 500) : dice.logBetween(500, 1e6);
  const noise = dice.chance(0.8) ? dice.logBetween(0.01, 0.4) : 0;
  const [glitches, glitchSize] = [dice.chance(0.2) ? dice.logBetween(0.0005, 0.03) : 0, dice.logBetween(0.1, 2)];
  const weigh = weigher(dice, 0.15);
  return intensity.map((level) => {
    const glitch = dice.chance(glitches) ? glitchSize * dice.exponential() : 0;
    return weigh(dice.poisson(rate * level * (dice.factor(noise) + glitch)));
  });
}

/** Users who each send for a while at a pace of their own, so that arrivals come in clumps. */
function sessions(dice: Dice, intensity: Float64Array): Float64Array {
  const background = dice.chance(0.6) ? dice.logBetween(0.02, 10) : 0;
  const rates = intensity.map((level) => background * level);
  for (let kinds = dice.whole(1, 2); kinds > 0; kinds--) {
    const [length, lengthSpread] = [dice.logBetween(2, 120), dice.between(0.4, 1.5)];
    const [pace, paceSpread] = [dice.logBetween(0.3, 20), dice.between(0.2, 1.2)];
    const draw = () => ({ minutes: length * dice.factor(lengthSpread), size: pace * dice.factor(paceSpread) });
    addOverlapping(dice, rates, intensity, dice.logBetween(0.1, 20) / length, draw);
  }
  const [noise, weigh] = [dice.between(0, 0.5), weigher(dice, 0.4)];
  return rates.map((rate) => weigh(dice.poisson(Math.max(0, rate) * dice.factor(noise))));
}

/** Work that holds some accelerators until it is done, so that demand moves in steps and is level between them. */
function jobs(dice: Dice, intensity: Float64Array): Float64Array {
  const held = new Float64Array(intensity.length).fill(dice.chance(0.5) ? Math.round(dice.logBetween(1, 2000)) : 0);
  for (let kinds = dice.whole(1, 3); kinds > 0; kinds--) {
    const [length, lengthSpread, largest] = [dice.logBetween(5, 1500), dice.between(0.3, 2), dice.whole(0, 6)];
    const draw = () => ({
      minutes: length * dice.factor(lengthSpread),
      size: 2 ** Math.round(largest * dice.uniform() ** 3),
    });
    addOverlapping(dice, held, intensity, Math.min(3, dice.logBetween(2, 200) / length), draw);
  }
  return held;
}

function addOverlapping(
  dice: Dice,
  totals: Float64Array,
  intensity: Float64Array,
  startsPerMinute: number,
  draw: () => { minutes: number; size: number },
): void {
  const changes = new Float64Array(totals.length + 1);
  // The first days are replayed before the start too, so that the series does not open on an empty system.
  for (let t = -Math.min(2880, totals.length), running = 0; t < totals.length; t++) {
    const level = Math.min(20, intensity[Math.abs(t + 1) % totals.length]!);
    for (let starts = dice.poisson(startsPerMinute * level); starts > 0; starts--) {
      const { minutes, size } = draw();
      running += size;
      changes[Math.max(0, Math.min(totals.length, t + Math.ceil(minutes)))]! -= size;
    }
    if (t >= 0) totals[t]! += running += changes[t]!;
  }
}

/** With some probability a count becomes a total of tokens, each request having a length of its own. */
function weigher(dice: Dice, probability: number): (count: number) => number {
  if (!dice.chance(probability)) return (count) => count;
  const variance = Math.expm1(dice.between(0.3, 1.3) ** 2);
  return (count) => (count === 0 ? 0 : count * dice.factor(Math.sqrt(Math.log1p(variance / count))));
}
