import { MINUTE_MS } from '@prescale/core';
import { settleWorld } from './settle-world.js';
import { createArena } from './world/arena.js';

/** The world that a backtest would fit to a recorded run. */
export function arenaFittedTo({ setup, reports }, given = {}) {
  const { start, stepMs } = setup.trace;
  const trace = { start, stepMs, values: reports.map(({ arrived }) => arrived) };
  const { history, ...world } = settleWorld({ trace, reports, recorded: {}, label: '' }, given);
  const terms = { objective: setup.objective, leadMs: 20 * MINUTE_MS, warmupMs: 0 };
  return { history, arena: createArena({ ...world, ...terms }, 0.01) };
}
