import { expect, it } from 'vitest';
import { Kpa, windowMeans } from './kpa.js';

/** Ticks every 2 s on loads a second apart, after a minute at 35, with so many pods ready at each tick. */
function ticks(loads, { scaleDownDelay = 0, ready = [5] } = {}) {
  const all = Float64Array.of(...Array(60).fill(35), ...loads);
  const [stable, panic] = [windowMeans(all, 60), windowMeans(all, 6)];
  const kpa = new Kpa({ target: 7, stableWindow: 30, scaleDownDelay, downRate: 2 });
  let current = 5;
  return Array.from({ length: loads.length / 2 }, (_, i) => {
    return (current = kpa.tick(current, ready[i] ?? ready.at(-1), stable[61 + 2 * i], panic[61 + 2 * i]));
  });
}

it('panics when load steps from 35 to 140', () => {
  expect(ticks(Array(6).fill(140))).toEqual([10, 15, 20]);
});

it('holds until a stable window has passed in calm, and then at most halves', () => {
  const counts = ticks([...Array(6).fill(140), ...Array(62).fill(35)], { ready: [5, 5, 5, 20] });
  expect(counts.slice(2)).toEqual([...Array(31).fill(20), 10]);
});

it('follows the stable window below the panic threshold', () => {
  expect(ticks(Array(6).fill(63))).toEqual([6, 6, 6]);
});

it('keeps the highest count of its scale-down delay', () => {
  const kpa = new Kpa({ target: 7, stableWindow: 1, scaleDownDelay: 3, downRate: 2 });
  expect([42, 21, 21, 21].map((load) => kpa.tick(5, 5, load, load))).toEqual([6, 6, 6, 3]);
});

it('leaves gaps out of a mean', () => {
  expect([...windowMeans(Float64Array.of(2, NaN, 4, 8, 0), 3)]).toEqual([2, NaN, 3, 6, 4]);
});
