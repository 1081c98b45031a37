import type { History, Series } from '../contracts/predictor.js';

/** The history as it stood at an earlier step, so that nothing can look ahead. */
export function asOf(history: History, last: number): History {
  const cut = (series: Series): Series => ({ at: (step) => (step > last ? NaN : series.at(step)) });
  const sides = Object.entries(history.sides).map(([name, side]) => [name, cut(side)] as const);
  return { ...history, ...cut(history), last, sides: Object.fromEntries(sides) };
}
