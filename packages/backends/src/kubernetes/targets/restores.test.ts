import { expect, it } from 'vitest';
import { paceRestores } from './restores.js';

function restoresIn(seconds: number, restores = paceRestores(), from = 0) {
  const made = [];
  for (let second = from; second < from + seconds; second++) {
    if (!restores.isDue(second * 1000)) continue;
    restores.made(second * 1000);
    made.push(second - from);
  }
  return made;
}

it('restores at once, then ever more slowly, and never gives up', () => {
  expect(restoresIn(900)).toEqual([0, 10, 30, 70, 150, 310, 490, 670, 850]);
});

it('starts afresh after a quiet while, and does not wait for a clock that was set back', () => {
  const restores = paceRestores();
  restoresIn(900, restores);
  expect(restoresIn(60, restores, 3600)).toEqual([0, 10, 30]);
  expect(restores.isDue(0)).toBe(true);
});
